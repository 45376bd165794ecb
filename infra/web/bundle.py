"""Builds the web client into minified files that are named by their content.

The source runs in a browser as it is, so the page and the scripts name each style sheet by its
path, in quotes. The build puts the hashed names there. `python -m infra.web.bundle` builds for
the local server.
"""

from __future__ import annotations

import json
import re
import shutil
import sys
import tempfile
from pathlib import Path

from filelock import FileLock

from infra.functions.toolchain import BuildError, run
from infra.paths import BUILD, ROOT
from minesweeper_app.web_files import ASSETS, BUNDLES, SOURCE, STAMP, is_built_from, source_stamp

ESBUILD = ROOT / "node_modules" / ".bin" / "esbuild"
MAIN = "js/main.js"
_SHEET = re.compile(r'(?<=")css/[\w./-]+\.css(?=")')
_DYNAMIC_IMPORT = re.compile(r'\bimport\(\s*"(\.[^"]+\.js)"')


def bundle(site: Path, source: Path = SOURCE) -> None:
    """Write all that a host serves, but for config.json, to the folder `site`."""
    if not ESBUILD.exists():
        raise BuildError("esbuild is missing: run `make install`.")
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch).resolve() / "web"
        shutil.copytree(source, copy, ignore=shutil.ignore_patterns(".*"))
        page, scripts = copy / "index.html", sorted((copy / "js").rglob("*.js"))
        _bundle_styles(copy, named_in=[page, *scripts])
        _import_main_from_screens(copy, scripts)
        main = _esbuild(copy, MAIN, "--splitting", "--format=esm")[MAIN]
        _write(page, _read(page).replace(f'"{MAIN}"', f'"{main}"'))
        for folder in ("js", "css"):
            shutil.rmtree(copy / folder)
        shutil.copytree(copy, site, dirs_exist_ok=True)


def bundle_for_local_server(bundles: Path = BUNDLES, source: Path = SOURCE) -> None:
    """The stamp is taken first and written last, so no edit or interruption leaves it wrong."""
    if is_built_from(source, bundles):
        return
    stamp = source_stamp(source)
    if bundles.exists():
        (bundles / STAMP).unlink(missing_ok=True)
        shutil.rmtree(bundles)
    bundle(bundles, source)
    _write(bundles / STAMP, stamp)


def _bundle_styles(web: Path, named_in: list[Path]) -> None:
    texts = {path: _read(path) for path in named_in}
    sheets = {sheet for text in texts.values() for sheet in _SHEET.findall(text)}
    built = _esbuild(web, *sorted(sheets), "--loader:.woff=file")
    for path, text in texts.items():
        _write(path, _SHEET.sub(lambda sheet: built[sheet[0]], text))


def _import_main_from_screens(web: Path, scripts: list[Path]) -> None:
    """esbuild makes a chunk for each set of entry points that share modules, which would cut the
    play screen into dozens. If every screen imports main.js, all that main.js needs is one chunk.
    """
    screens = {
        (script.parent / target).resolve()
        for script in scripts
        for target in _DYNAMIC_IMPORT.findall(_read(script))
    }
    for screen in screens & set(scripts):
        _write(screen, f"{_read(screen)}\nimport {json.dumps(str(web / MAIN))};\n")


def _esbuild(web: Path, *arguments: str) -> dict[str, str]:
    """Gives the built file that holds each source file, both as paths within `web`."""
    names = [f"--{kind}-names=[name]-[hash]" for kind in ("entry", "chunk")]
    output = [f"--outdir={ASSETS}", "--metafile=../meta.json", "--log-level=warning"]
    run(ESBUILD, *arguments, "--bundle", "--minify", *names, *output, folder=web)
    outputs = json.loads(_read(web.parent / "meta.json"))["outputs"]
    holders = {name: built for built, facts in outputs.items() for name in facts["inputs"]}
    # A sheet may also be imported by another, and then its own bundle is the one meant.
    return holders | {
        facts["entryPoint"]: built
        for built, facts in outputs.items()
        if facts.get("entryPoint", "").endswith(".css")
    }


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def _write(path: Path, text: str) -> None:
    path.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    BUILD.mkdir(exist_ok=True)
    try:
        with FileLock(BUILD / "web.lock"):
            bundle_for_local_server()
    except BuildError as error:
        sys.exit(str(error))

"""The web client in a few files. Loading its hundred modules is most of a browser test's time."""

import re
import shutil
import subprocess
from pathlib import Path

from minesweeper_app.local.gateway.static_site import WEB_FOLDER

ESBUILD = Path(__file__).parents[3] / "node_modules/.bin/esbuild"
_STYLE_SHEET = re.compile(r'<link rel="stylesheet" href="(.*?)" />')
_SCRIPT = re.compile(r'<script type="module" src="(.*?)"')


def bundle_into(folder: Path) -> Path:
    shutil.copytree(
        WEB_FOLDER, folder, ignore=shutil.ignore_patterns("js", "css"), dirs_exist_ok=True
    )
    page = (WEB_FOLDER / "index.html").read_text(encoding="utf-8")
    options = ["--bundle", "--splitting", "--format=esm", "--log-level=warning"]
    command = [str(ESBUILD), *_SCRIPT.findall(page), *options, f"--outdir={folder / 'js'}"]
    subprocess.run(command, cwd=WEB_FOLDER, check=True)

    sheets = [(WEB_FOLDER / name).read_bytes() for name in _STYLE_SHEET.findall(page)]
    (folder / "all.css").write_bytes(b"".join(sheets))
    link = '<link rel="stylesheet" href="all.css" />'
    page = _STYLE_SHEET.sub("", page).replace("</head>", f"{link}</head>")
    (folder / "index.html").write_text(page, encoding="utf-8")
    return folder

import re
import subprocess
import tomllib
from pathlib import Path

import pytest

from minesweeper.api.problems import PROBLEM_TYPES
from minesweeper.api.routes import ROUTES
from tests.support.local.server import local_server

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def text_of(page):
    return (ROOT / page).read_text(encoding="utf-8")


def test_the_readmes_curl_game_prints_what_it_says():
    [script] = [
        b for b in re.findall(r"```sh\n(.*?)```", text_of("README.md"), re.S) if "curl" in b
    ]
    with local_server() as server:
        script = script.replace("http://127.0.0.1:8000", server.url)
        done = subprocess.run(["sh", "-ec", script], capture_output=True, text=True)
    assert done.stdout.splitlines() == re.findall(r"^# (.*)", script, re.M), done.stderr
    assert done.stdout.endswith("won\n")


def test_the_api_page_names_every_route_and_error():
    page = text_of("docs/api.md")
    names = [route.key for route in ROUTES] + [kind.code for kind in PROBLEM_TYPES.values()]
    assert [name for name in names if f"`{name}`" not in page] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_page_and_a_heading(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text_of(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", text_of(target), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


def test_the_readme_lists_every_page():
    assert [
        page for page in PAGES[1:] if f"({page.relative_to(ROOT)})" not in text_of(PAGES[0])
    ] == []


def test_every_page_that_the_code_names_exists():
    named = {
        name
        for folder in ("apps", "benchmarks", "functions", "infra", "shared")
        for source in (ROOT / folder).rglob("*.py")
        for name in re.findall(r"docs/[\w-]+\.md", text_of(source))
    }
    assert named
    assert [name for name in named if not (ROOT / name).exists()] == []


def test_the_internals_page_gives_the_orders_of_subjects_that_the_linters_enforce():
    contracts = tomllib.loads(text_of("pyproject.toml"))["tool"]["importlinter"]["contracts"]
    [layers] = [contract["layers"] for contract in contracts if "containers" in contract]
    # The last layer holds the modules that belong to no subject.
    python = [layer.strip("()") for layer in reversed(layers[:-1])]
    [web] = re.findall(r"const SUBJECTS = \[(.*?)\]", text_of("eslint.config.js"), re.S)
    lines = text_of("docs/internals.md").splitlines()
    assert ", ".join(python) in lines
    assert ", ".join(re.findall(r'"(.*?)"', web)) in lines

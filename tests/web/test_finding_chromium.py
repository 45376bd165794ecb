import sys
from types import SimpleNamespace

import pytest

from tests.support.web import browser
from tests.support.web.browser import SETTING, NoChromium, find, install


def playwright_with(path):
    return SimpleNamespace(chromium=SimpleNamespace(executable_path=str(path)))


def test_the_setting_comes_first_then_the_path_then_playwrights_own(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv(SETTING, raising=False)
    own, on_path = tmp_path / "own", tmp_path / "chromium"
    assert find(playwright_with(own)) is None
    for program in (own, on_path, tmp_path / "chromium-headless-shell"):
        program.touch(0o755)
        assert find(playwright_with(own)) == str(program)
    monkeypatch.setenv(SETTING, sys.executable)
    assert find(playwright_with(own)) == sys.executable


def test_a_setting_that_names_no_program_is_an_error(tmp_path, monkeypatch):
    monkeypatch.setenv(SETTING, str(tmp_path / "missing"))
    with pytest.raises(NoChromium, match=SETTING):
        find(playwright_with(sys.executable))


# Fails unless its last word is in $WORKING; an install leaves a program of that name.
INSTALLER = """#!/bin/sh
for last; do :; done
echo "${0##*/} $last" >> "${0%/*}/log"
[ "$DEBIAN_FRONTEND" = noninteractive ] || exit 1
case " $WORKING " in *" ${0##*/}:$last "*) ;; *) exit 100 ;; esac
[ "$last" = update ] || /bin/cp "$0" "${0%/*}/$last"
"""
UPDATE, SHELL, FULL = (f"apt-get {w}" for w in ("update", "chromium-headless-shell", "chromium"))
OWN = "playwright chromium"


@pytest.fixture
def bare_machine(tmp_path, monkeypatch):
    """No Chromium, and only fake installers."""
    for name in ("apt-get", "playwright"):
        (tmp_path / name).write_text(INSTALLER)
        (tmp_path / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv(SETTING, raising=False)
    monkeypatch.setattr(browser, "sys", SimpleNamespace(executable=str(tmp_path / "playwright")))
    monkeypatch.setattr(browser, "may_use_apt", lambda: True)
    return playwright_with(tmp_path / "own")


@pytest.mark.parametrize(
    ("apt", "working", "tried"),
    [
        (True, [UPDATE, SHELL, FULL, OWN], [UPDATE, SHELL]),
        (True, [SHELL], [UPDATE, SHELL]),
        (True, [UPDATE, FULL], [UPDATE, SHELL, FULL]),
        (True, [OWN], [UPDATE, SHELL, FULL, OWN]),
        (False, [UPDATE, SHELL, FULL, OWN], [OWN]),
    ],
)
def test_installers_are_tried_until_there_is_a_chromium(
    bare_machine, tmp_path, monkeypatch, apt, working, tried
):
    monkeypatch.setattr(browser, "may_use_apt", lambda: apt)
    monkeypatch.setenv("WORKING", " ".join(way.replace(" ", ":") for way in working))
    assert install(bare_machine) == str(tmp_path / tried[-1].split()[1])
    assert (tmp_path / "log").read_text().splitlines() == tried


def test_when_no_installer_works_each_failure_is_named(bare_machine, tmp_path):
    (tmp_path / "playwright").unlink()
    with pytest.raises(NoChromium, match=rf"(?s){SETTING}.*update` exited 100.*No such file"):
        install(bare_machine)


@pytest.mark.parametrize(("apt", "tried"), [(True, [UPDATE, "apt-get xauth"]), (False, [])])
def test_webkit_is_installed_where_apt_may_be_used_and_is_otherwise_skipped(
    bare_machine, tmp_path, monkeypatch, apt, tried
):
    monkeypatch.setattr(browser, "may_use_apt", lambda: apt)
    (tmp_path / "log").touch()
    assert "skipped" in browser.install_webkit()
    assert (tmp_path / "log").read_text().splitlines() == tried

"""Finds a Chromium for the browser tests. Run as a module, it installs one if there is none, and
WebKit where it can."""

from __future__ import annotations

import os
import platform
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from playwright.sync_api import Browser, Playwright, sync_playwright

from tests.support.web import webkit

SETTING = "MINESWEEPER_CHROMIUM"
# The headless shell is Chromium without its windows, which cost more than the tests' own pages.
# Ubuntu's `chromium-browser` is left out: it is often only a stub that asks for a snap.
COMMANDS = ("chromium-headless-shell", "chromium", "google-chrome", "google-chrome-stable")
# The address bar's two pop-ups would load for every test, at about the cost of our own page. This
# list replaces Playwright's, so it repeats those of its entries that touch the network or input.
FEATURES_OFF = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,AimEnabled,DestroyProfileOnBrowserClose,HttpsUpgrades,"
    "HttpsFirstBalancedModeAutoEnable,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,"
    "OptimizationHints,PaintHolding,PreconnectToSearch,Translate"
)
FLAGS = (
    f"--disable-features={FEATURES_OFF}",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-gpu",
    "--disable-quic",
)
APT = ("apt-get", "-qq", "-o", "Acquire::Retries=3", "-o", "DPkg::Lock::Timeout=60")
APT_INSTALL = (*APT, "install", "--no-install-recommends", "fonts-dejavu-core")


class NoChromium(Exception):
    pass


def find(playwright: Playwright) -> str | None:
    if chosen := os.environ.get(SETTING):
        if found := shutil.which(chosen):
            return found
        raise NoChromium(f"{SETTING} is {chosen!r}, which is not a program")
    candidates = (*COMMANDS, playwright.chromium.executable_path)
    return next(filter(None, map(shutil.which, candidates)), None)


def may_use_apt() -> bool:
    try:
        return platform.freedesktop_os_release()["ID"] == "debian" and os.geteuid() == 0
    except OSError:
        return False


def installers() -> Iterator[tuple[str, ...]]:
    if may_use_apt():
        yield (*APT, "update")
        yield (*APT_INSTALL, "chromium-headless-shell")
        yield (*APT_INSTALL, "chromium")
    yield (sys.executable, "-m", "playwright", "install", "chromium")


def run_unattended(command: tuple[str, ...]) -> int:
    # dpkg needs the administrator's programs, which a bare PATH lacks.
    path = os.pathsep.join([*os.get_exec_path(), "/usr/sbin", "/sbin"])
    unattended = os.environ | {"DEBIAN_FRONTEND": "noninteractive", "PATH": path}
    return subprocess.call(command, stdin=subprocess.DEVNULL, env=unattended)


def install_webkit() -> str:
    """Says how it went. Without WebKit its one test is skipped, so this never fails."""
    if not webkit.find() and may_use_apt():
        with suppress(OSError):
            run_unattended((*APT, "update"))
            run_unattended((*APT_INSTALL, *webkit.PACKAGES))
    missing = f"The WebKit test is skipped: it needs Debian's {', '.join(webkit.PACKAGES)}"
    return f"The WebKit test uses {found}" if (found := webkit.find()) else missing


def install(playwright: Playwright) -> str:
    """Try each way in turn. Even `apt-get update` may fail, for one source, and do no harm."""
    tried = []
    for command in installers():
        try:
            code = run_unattended(command)
            tried.append(f"`{' '.join(command)}` exited {code}")
        except OSError as error:
            tried.append(str(error))
        if found := find(playwright):
            return found
    raise NoChromium("\n  ".join([f"install one, or set {SETTING}. Tried:", *tried]))


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        path = find(playwright)
        if not path:
            raise NoChromium(f"Run `python -m tests.support.web.browser`, or set {SETTING}")
        with playwright.chromium.launch(executable_path=path, args=FLAGS) as browser:
            yield browser


def main() -> None:
    try:
        with sync_playwright() as playwright:
            path = find(playwright) or install(playwright)
    except NoChromium as error:
        sys.exit(f"No Chromium for the browser tests: {error}")
    print(f"Browser tests use {path}")
    print(install_webkit())


if __name__ == "__main__":
    main()

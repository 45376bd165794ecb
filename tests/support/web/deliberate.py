"""Clicks as a person means them: far enough apart not to be one double click.

The client ignores a second press on the same spot if another control has appeared there. A test is
quick enough to meet that by chance. Tests of double clicks use `dblclick` or the page's mouse.
"""

from playwright.sync_api import Locator

NOTE_PRESSES = """addEventListener("pointerdown", (event) => {
    window.lastPress = { x: event.clientX, y: event.clientY, at: event.timeStamp };
}, { capture: true })"""
_MS_TO_WAIT = """(element) => {
    if (!window.lastPress || element.closest("[role=grid]")) return 0;
    const { x, y, at } = window.lastPress;
    const box = element.getBoundingClientRect();
    const near = Math.hypot(box.x + box.width / 2 - x, box.y + box.height / 2 - y) < 40;
    const inView = box.top >= 0 && box.bottom <= innerHeight && box.width > 0;
    return near || !inView ? Math.max(0, at + 550 - performance.now()) : 0;
}"""


def click_deliberately(monkeypatch):
    def after_waiting(press):
        def wrapper(locator, **options):
            locator.page.wait_for_timeout(min(550, locator.evaluate(_MS_TO_WAIT)))
            press(locator, **options)

        return wrapper

    for name in ("click", "tap"):
        monkeypatch.setattr(Locator, name, after_waiting(getattr(Locator, name)))

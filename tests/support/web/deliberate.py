"""Clicks as a person means them: never the second half of a double click.

The client ignores a second press on the same spot if another control has appeared there. A test is
quick enough to meet that by chance. Tests of double clicks use `dblclick` or the page's mouse.
"""

from playwright.sync_api import Locator

# A press somewhere else ends a double click, as half a second's wait would.
_PRESS_ELSEWHERE = """(element) => {
    if (element.closest("[role=grid]")) return;
    dispatchEvent(new PointerEvent("pointerdown", { clientX: -100, clientY: -100 }));
}"""


def click_deliberately(monkeypatch):
    def as_a_first_press(press):
        def wrapper(locator, **options):
            locator.evaluate(_PRESS_ELSEWHERE)
            press(locator, **options)

        return wrapper

    for name in ("click", "tap"):
        monkeypatch.setattr(Locator, name, as_a_first_press(getattr(Locator, name)))

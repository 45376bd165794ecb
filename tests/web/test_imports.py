import pytest
from playwright.sync_api import expect

from tests.support.games.recordings import LOSS, Play, avf, evf


def as_file(name, data):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": data}


@pytest.mark.usefixtures("unbundled")
def test_files_chosen_by_keyboard_each_get_a_result(tab, expected_failures):
    expected_failures.append("422")
    page = tab.open("#/games").page
    tab.go("Import recordings")
    with page.expect_file_chooser() as chooser:
        tab.button("Choose files").press("Enter")
    chooser.value.set_files(
        [
            as_file("<b>won.evf", evf(Play(program="<img src=x>"))),
            as_file("half.avf", avf(Play())[:-60]),
            as_file("huge.avf", bytes(2**20 + 1)),
            as_file("lost.txt", avf(Play(LOSS))),
        ]
    )
    expect(page.get_by_text("2 of 4 files imported, 2 refused.")).to_be_visible()
    rows = page.locator(".uploads li")
    expect(rows).to_contain_text(["Won in 1.500", "cut short", "than 1 MiB", "Lost after 0.900"])
    rows.first.get_by_role("link", name="<b>won.evf").click()
    expect(page.get_by_text("Imported from an EVF recording")).to_contain_text("<img src=x>")
    page.go_back()
    expect(rows).to_have_count(4)
    tab.go("Games")
    expect(page.get_by_text("Imported 3×4")).to_have_count(2)  # noqa: RUF001


def test_a_file_dropped_on_the_board_is_imported(tab):
    tab.open().settle()
    dropped = tab.page.evaluate_handle(
        """(bytes) => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([new Uint8Array(bytes)], "won.avf"));
            return transfer;
        }""",
        list(avf(Play())),
    )
    tab.cell(0, 0).dispatch_event("drop", {"dataTransfer": dropped})
    expect(tab.page.get_by_text("1 of 1 file imported.")).to_be_visible()

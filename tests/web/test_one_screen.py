"""A whole turn on a phone, measured in the browser: for three games, one to six players, and every language."""

import shutil

import pytest

import rollbook
from rollbook.page import STATIC
from tests.web.hands import best, pause, visit
from tests.web.test_small_screens import CLIPPED, check_fits

pytestmark = pytest.mark.slow

LANGUAGES = ["en", *sorted(path.stem for path in STATIC.glob("languages/*.json"))]
NAMES = ["Annabella", "Bob", "Christopher", "Di", "Marie-Christine", "Fernando"]

# Every control of the game that is not wholly on the screen or is too low for a finger, and whatever can be scrolled.
OUT_OF_REACH = """() => {
    const isShown = (element) => element.checkVisibility();
    const controls = [...document.querySelectorAll(".board button, .board select, header .icon")].filter(isShown);
    const unreachable = controls.filter((control) => {
        const { top, bottom, left, right, height } = control.getBoundingClientRect();
        return top < 0 || left < 0 || bottom > innerHeight || right > innerWidth || height < 21;
    });
    const scrolling = [document.documentElement, ...document.querySelectorAll(".sheet")].filter(
        (frame) => frame.scrollHeight > frame.clientHeight + 1 || frame.scrollWidth > frame.clientWidth + 1,
    );
    return [...unreachable, ...scrolling].map((element) => element.ariaLabel ?? element.className);
}"""


@pytest.fixture(scope="module")
def three_games(every_game, built_in_columns, tmp_path_factory):
    data, site = tmp_path_factory.mktemp("data"), tmp_path_factory.mktemp("three")
    for built, game in ((every_game, "yahtzee"), (every_game, "yatzy"), (built_in_columns, "yamb")):
        shutil.copytree(built / "tables" / game, data / "tables" / game)
    rollbook.build_tables(["yahtzee"], data)  # which writes the catalog
    with rollbook.open(data) as book:
        book.site(site)
    return site


def check_the_screen(page):
    page.set_viewport_size({"width": 390, "height": 760})
    assert (page.evaluate(OUT_OF_REACH), page.evaluate(CLIPPED)) == ([], [])


def play_a_turn(page, is_at_a_table):
    """Reroll once, and then follow the advice to a box."""
    for roll in ("12356", "66656"):
        if is_at_a_table:
            page.keyboard.type(roll)
        best(page).wait_for()
        check_the_screen(page)
        pause(page)
        page.locator(".reroll" if roll == "12356" else ".cell.offer:visible").first.tap()


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", ["yahtzee", "yatzy", "yamb"])
def test_a_whole_turn_needs_no_scrolling(phone, page, three_games, folder, game, language):
    shutil.copytree(three_games, folder)
    phone.add_init_script(f"Object.defineProperty(navigator, 'languages', {{ value: ['{language}'] }})")
    phone.add_init_script("delete Navigator.prototype.serviceWorker; localStorage.clear()")

    for count in (1, 3, 6):
        visit(page, f"?game={game}&" + "&".join(f"name={name}" for name in NAMES[:count]))
        play_a_turn(page, is_at_a_table=True)
        check_the_screen(page)
    check_fits(page, sizes=["100%"])

    visit(page, f"?view=play&game={game}&seed=1&opponent=casual&hint=1")
    play_a_turn(page, is_at_a_table=False)
    page.locator(".computer b").wait_for()
    best(page).wait_for()
    check_the_screen(page)
    check_fits(page, sizes=["100%"])

    visit(page, f"?view=practice&game={game}")
    offer = page.locator(".sheet[aria-disabled=false] .cell.offer:visible").first
    offer.wait_for(timeout=60_000)
    check_the_screen(page)
    offer.tap()
    check_the_screen(page)
    check_fits(page, sizes=["100%"])


def test_the_check_sees_a_sheet_that_scrolls(page, three_games, folder):
    shutil.copytree(three_games, folder)
    page.set_viewport_size({"width": 390, "height": 500})
    visit(page, "?game=yamb")
    assert "sheet has-columns" in page.evaluate(OUT_OF_REACH)

"""Every view on a phone, measured: a turn needs no scrolling, nothing is cut off, and the focus is never hidden."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.hands import (
    visit,
)

pytestmark = pytest.mark.slow

NAMES = ["Annabella", "Bob", "Christopher", "Di", "Eve"]
HIGH = "yahtzee=50,sixes=30,fives=25,chance=30,fours=20,yahtzee_bonus=400,ones=5,twos=10,threes=15"
A_GAME = "&".join(f"action=score+{box}" for box in ["chance", "sixes", "fives", "three_of_a_kind"])


def table_for(count):
    return "advisor&dice=66666&" + "&".join(f"name={name}&card={HIGH}" for name in NAMES[:count])


VIEWS = {
    "one player": (table_for(1), ".best-play"),
    "two players": (table_for(2), ".tab :text('%')"),
    "five players": (table_for(5), ".tab :text('%')"),
    "play": (f"play&seed=1&{A_GAME}&hint=1", ".best-play"),
    "computer": (f"play&seed=1&opponent=casual&{A_GAME}", ".computer .small-dice"),
    "practice": ("practice", ".cell.offer"),
    "progress": ("progress", ".picker"),
    "review": ("review", ".picker"),
    "more": ("more", "main a"),
    "puzzle": ("puzzle&dice=12345", ".option.top:not(.empty)"),
    "scores": ("scores", ".chart"),
}

# Text is clipped if it runs out of its own control or cell, or if only a part of it is inside something that hides
# its overflow. A column that is scrolled wholly out of sight is not.
# A word that is broken over two lines is.
CLIPPED = """() => {
    const clipped = [];
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
        const [text, range] = [walker.currentNode, document.createRange()];
        const parent = text.parentElement;
        if (!text.data.trim() || parent.closest("svg, select, .gain, .board .caption")) continue;
        if (!parent.checkVisibility({ visibilityProperty: true })) continue;
        range.selectNodeContents(text);
        const own = range.getBoundingClientRect();
        const runsOut = (box) => own.left < box.left - 1 || own.right > box.right + 1;
        const holder = parent.closest("button, td, th, dd, dt, .panel, body");
        let isCut = runsOut(holder.getBoundingClientRect());
        for (let frame = parent; frame !== document.body; frame = frame.parentElement) {
            if (getComputedStyle(frame).overflowX === "visible") continue;
            const box = frame.getBoundingClientRect().toJSON();
            const titles = parent.closest("tr")?.querySelector("th[scope=row]");
            if (titles && !titles.contains(parent)) box.left = titles.getBoundingClientRect().right;
            const isPartlyIn = own.right > box.left + 1 && own.left < box.right - 1;
            const scrollsDown = getComputedStyle(frame).overflowY === "auto";
            isCut ||= (isPartlyIn && runsOut(box)) || (own.bottom > box.bottom + 3 && !scrollsDown);
        }
        for (const { 0: word, index } of text.data.matchAll(/\\p{L}+/gu)) {
            range.setStart(text, index);
            range.setEnd(text, index + word.length);
            isCut ||= new Set([...range.getClientRects()].map(({ top }) => top)).size > 1;
        }
        if (isCut) clipped.push(text.data);
    }
    return document.documentElement.scrollWidth > innerWidth ? [...clipped, "the page"] : clipped;
}"""

# What the Tab key would reach, and then Shift+Tab: each must be on top at its own middle.
HIDDEN_FOCUS = """() => {
    const scope = document.querySelector("dialog[open]") ?? document;
    const controls = [...scope.querySelectorAll("a, button:enabled, input, select, summary")]
        .filter((control) => control.checkVisibility({ visibilityProperty: true }));
    return [...controls, ...controls.toReversed()].flatMap((control) => {
        control.focus();
        const { left, top, width, height } = control.getClientRects()[0];
        const onTop = document.elementFromPoint(left + width / 2, top + height / 2);
        return control.contains(onTop) ? [] : [control.ariaLabel ?? control.textContent];
    });
}"""


@pytest.fixture
def address(slow_server):
    return slow_server


@pytest.mark.parametrize("name", VIEWS)
@pytest.mark.parametrize("language", ["en", "de"])
def test_nothing_is_clipped_and_no_focus_is_hidden(page, name, language):
    page.add_init_script(f"Object.defineProperty(navigator, 'languages', {{ value: ['{language}'] }})")
    view, ready = VIEWS[name]
    visit(page, f"?view={view}")
    page.locator(ready).locator("visible=true").first.wait_for()
    expect(page.locator("html")).to_have_attribute("lang", language)
    check_fits(page)


def check_fits(page, sizes=("100%", "130%")):
    page.set_viewport_size({"width": 320, "height": 568})
    page.evaluate("() => document.querySelectorAll('details').forEach((each) => { each.open = true; })")
    expect(page.get_by_role("alert")).to_be_hidden()
    assert not re.search(r"[a-z]_[a-z]", page.locator("main").inner_text())
    for size in sizes:
        page.evaluate("(size) => { document.documentElement.style.fontSize = size; }", size)
        page.wait_for_timeout(100)  # for the sheet to fit itself
        assert (page.evaluate(CLIPPED), page.evaluate(HIDDEN_FOCUS), size) == ([], [], size)


def test_the_check_sees_a_number_that_is_cut(page):
    visit(page, f"?view={table_for(1)}")
    page.locator(".total td:visible").evaluate("(cell) => { cell.style.fontSize = '200px'; }")
    assert "620" in page.evaluate(CLIPPED)


def test_the_check_sees_a_word_that_is_broken(page):
    visit(page, f"?view={table_for(1)}")
    page.locator("h1").evaluate("(heading) => { heading.style.width = '2rem'; }")
    assert page.evaluate(CLIPPED) == ["Annabella, turn 9"]

"""What a player does with the page, and what they see."""

import json
import re
import time
from contextlib import contextmanager

from playwright.sync_api import expect


def visit(page, address=""):
    page.goto(address)
    page.locator("main > *").wait_for()


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def tap(page, name):
    """Tap a button, as a move of its own."""
    pause(page)
    button(page, name).tap()


def heading(page):
    return page.locator("header h1")


def said(page):
    return page.locator(".said")


def totals(page):
    return page.locator(".tab:visible b")


def best(page):
    return page.locator(".best-play:visible")


def line(page):
    """The words above the dice."""
    return page.locator(".words:visible").last


def rerolls(page):
    return page.get_by_label("Rerolls left", exact=True)


def open_menu(page):
    pause(page)
    page.locator("header > .icon").first.tap()
    pause(page)


def from_menu(page, name):
    open_menu(page)
    page.locator("#menu").get_by_role("button", name=name, exact=True).tap()


def close(page):
    page.keyboard.press("Escape")
    pause(page)


@contextmanager
def options(page):
    """Open the ranking, with the why and what the advice is for."""
    tap(page, "Options and reasons")
    pause(page)
    yield page.locator("dialog[open]")
    close(page)


def advise_for(page, aim):
    with options(page):
        tap(page, aim)


def link_of(page):
    return page.locator("#menu a.button").get_attribute("href")


def wait_until_kept(page):
    expect(page.locator("#offline")).to_contain_text("ready for use with no network")


def check_dice(page, faces):
    for place, face in enumerate(faces.ljust(5)):
        expect(page.locator(".thrown button").nth(place)).to_have_accessible_name(
            re.compile(f"^Die {place + 1}: {face.strip() or 'empty'}")
        )


def add_players(page, *names):
    from_menu(page, "Players")
    for name in names:
        page.get_by_label("New player").fill(name)
        button(page, "Add").tap()
    close(page)


def take_turn(page, dice, box):
    """Type a roll, and tap its box on the sheet."""
    page.keyboard.type(dice)
    pause(page)
    page.locator(".sheet").get_by_role("button", name=f" in {box}").tap()


def show_card(page, name):
    pause(page)
    page.locator(".tab", has=page.get_by_text(name, exact=True)).tap()


def write(page, cell, choice):
    """Tap a cell of the sheet, such as "Fives of Ann", and then each of some buttons."""
    show_card(page, cell.rpartition(" of ")[2])
    pause(page)
    page.get_by_role("button", name=f"{cell}:").tap()
    for name in choice if isinstance(choice, list) else [str(choice)]:
        pause(page)
        page.get_by_role("dialog").get_by_role("button", name=name, exact=True).tap()


def double_tap(page, control):
    """Tap twice, 120 ms apart by the taps' own clock, so that a busy machine cannot make two taps of it."""
    control.tap(trial=True)  # waits until it can be tapped
    box, screen, start = control.bounding_box(), page.context.new_cdp_session(page), time.time()
    finger = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    for when in (start, start + 0.12):
        screen.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [finger], "timestamp": when})
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": [], "timestamp": when})
        page.wait_for_timeout(120)


def pause(page):
    """Let a tap in the place of the last one no longer be half of a double tap."""
    page.evaluate("() => dispatchEvent(new Event('input'))")  # which the page takes as a sign of that


def go_to(page, view):
    open_menu(page)
    page.get_by_role("link", name=view, exact=True).tap()
    pause(page)


def choose_game(page, game):
    open_menu(page)
    page.locator("#game").select_option(game)


def downloaded(page, name):
    is_in_the_menu = page.locator("#menu").get_by_text(name, exact=True).count()
    with page.expect_download() as saving:
        (from_menu if is_in_the_menu else tap)(page, name)
    close(page)
    return saving.value.path()


def call(page, game, body, *details):
    """Run some JavaScript beside the page's own modules. It sees `source`, `rules`, `details` and `use(module)`."""
    script = f"""async ([gameName, details]) => {{
        const use = (name) => import(new URL(`${{name}}.js`, location.href));
        const source = await use("io/source");
        const rules = await source.fetchRules(gameName);
        {body}
    }}"""
    return page.evaluate(script, [game, list(details)])


def restore(page, saved):
    """Give the browser the storage that a file of tests/formats holds."""
    page.goto("manifest.json")
    page.evaluate("(entries) => Object.assign(localStorage, entries)", json.loads(saved.read_text("utf-8")))

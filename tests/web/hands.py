"""What a player does with the page, and what they see."""

import json
import re
import time

from playwright.sync_api import expect


def visit(page, address=""):
    page.goto(address)
    page.locator("main h2").first.wait_for()


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def heading(page):
    return page.locator("main h2").first


def said(page):
    return page.locator(".said")


def cells(page, line):
    return page.locator(f".scorecard tr.{line} td:visible")


def best(page):
    return page.locator(".option.top")


def check_dice(page, faces):
    for place, face in enumerate(faces.ljust(5)):
        expect(page.locator(".thrown button").nth(place)).to_have_accessible_name(
            re.compile(f"^Die {place + 1}: {face.strip() or 'empty'}")
        )


def add_players(page, *names):
    for name in names:
        page.get_by_label("New player").fill(name)
        button(page, "Add").tap()


def take_turn(page, dice, box):
    """Type a roll, and tap its box on the sheet."""
    page.keyboard.type(dice)
    page.get_by_role("button", name=f" in {box}").last.tap()


def write(page, cell, choice):
    """Tap a cell of the sheet, such as "Fives of Ann", and then each of some buttons."""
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
    page.get_by_role("link", name=view, exact=True).tap()


def downloaded(page, name):
    with page.expect_download() as saving:
        button(page, name).tap()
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
    page.evaluate("(entries) => Object.assign(localStorage, entries)", json.loads(saved.read_text()))

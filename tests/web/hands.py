"""What a player does with the page, and what they see."""

import re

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


def double_tap(page, control):
    control.scroll_into_view_if_needed()
    box = control.bounding_box()
    for _ in range(2):
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.wait_for_timeout(120)

"""A guide in plain English, as Markdown or as a page to print. The words alone must be enough to play it exactly."""

import re
from html import escape
from typing import NamedTuple

from ..game.notation import spell_dice
from ..game.rulebook import Rulebook
from ..rules.game import Game
from .guide import Numbers
from .scored import GuideExample, GuideLine, GuideReport

STYLE = """
@page { margin: 12mm; }
body { font: %spt/1.3 system-ui, sans-serif; color: #000; background: #fff; max-width: 186mm; margin: 0 auto; }
@media screen { body { padding: 1em; font-size: 1rem; } }
h1 { font-size: 1.6em; margin: 0 0 0.2em; }
h2 { font-size: 1.15em; margin: 0.8em 0 0.2em; }
p { margin: 0.3em 0; }
table { border-collapse: collapse; width: 100%%; break-inside: avoid; }
th, td { border-bottom: 1px solid #bbb; padding: 0.15em 0.4em; text-align: left; vertical-align: top; }
@media print { .boxes { display: inline-table; width: 48%%; margin-right: 1%%; vertical-align: top; } }
.lines td:nth-child(3) { width: 17em; }
.lines :is(th, td):last-child { text-align: right; }
"""
MOST_LISTED = 3  # scores of a box whose rating takes only a subtraction


class Section(NamedTuple):
    kind: str
    heading: str
    paragraphs: list[str]
    table: list[list[str]]  # with its heading row; empty for none


class Page(NamedTuple):
    title: str
    summary: str
    sections: list[Section]


def page_of(rules: Rulebook, report: GuideReport) -> Page:
    game = rules.game
    summary = f"Played exactly as written, this guide scores {report.mean:.2f} on average. "
    summary += f"Perfect play scores {report.par:.2f}."
    sections = [_rerolling(game, report)] if game.most_rerolls and not game.adversary else []
    length = f"in {len(report.lines)} lines" if len(report.lines) > 1 else "on one page"
    return Page(f"{game.label}: a strategy {length}", summary, [*sections, *_scoring(rules, report)])


def _rerolling(game: Game, report: GuideReport) -> Section:
    paragraphs = [
        "After each roll, while a reroll is left, follow the first line that applies, and reroll the dice that it "
        "does not keep. If it keeps every die, stop and choose a box. If no line applies, reroll all the dice. "
        "Look at all the dice afresh after each roll, including any that you kept.",
        "A box is open until it is filled. You can score in a box if it is open and the rules let these dice go there.",
    ]
    if any(box.face for box in game.boxes):
        paragraphs[1] += " A face's upper box is the one that counts that face."
    if any("in a row" in line.text for line in report.lines):
        paragraphs[1] += " Faces in a row are consecutive numbers, such as 2 3 4, however the dice lie."
    if game.bonus_rolls:
        paragraphs.append(
            "Once a turn's ordinary rerolls are used and you still have a bonus roll, only the lines that speak of a "
            "bonus roll count, and they count at no other time. If none of them applies, save the bonus roll and "
            "choose a box."
        )
    if not report.lines:
        return Section("lines", "What to keep", paragraphs[:1], [])
    paragraphs.append(
        "Each example is a common position in which the line is followed, and perfect play does the same. "
        "The last column shows by how many points the average would fall without the line."
    )
    rows = [
        [str(number), line.text, _example(game, line), f"{line.adds:.2f}"]
        for number, line in enumerate(report.lines, 1)
    ]
    return Section("lines", "What to keep", paragraphs, [["", "Line", "Example", "Adds"], *rows])


def _example(game: Game, line: GuideLine) -> str:
    if line.dice is None or line.action is None or line.position is None:
        return "It is never followed."
    action = next((f"score {box.label}" for box in game.boxes if line.action == f"score {box.name}"), line.action)
    position = line.position
    turns_rerolls = game.rerolls + bool(position.bonus_rolls)
    roll = 1 + turns_rerolls - position.rerolls
    doubt = "" if position.is_best else " (perfect play differs)"
    return f"{_card(game, position)}; roll {roll} is {spell_dice(line.dice)}: {action}{doubt}"


def _card(game: Game, position: GuideExample) -> str:
    """Name the open boxes or the filled ones, whichever are fewer, and the upper total while it can change."""
    open_boxes = [box for box in game.boxes if box.name in position.open_boxes]
    filled = [box for box in game.boxes if box not in open_boxes]
    if not filled:
        return "Empty card"
    boxes, state = (open_boxes, "open") if len(open_boxes) <= len(filled) else (filled, "filled")
    remarks = [f"Only {', '.join(box.label for box in boxes)} {state}"]
    if game.bonus and any(box.face for box in filled) and any(box.face for box in open_boxes):
        remarks.append(f"upper total {position.upper_total}")
    return "; ".join(remarks)


def _scoring(rules: Rulebook, report: GuideReport) -> list[Section]:
    game = rules.game
    bonuses = [
        name for name, pays in (("upper bonus", game.bonus), ("bonus for an extra Yahtzee", game.extra_bonus)) if pays
    ]
    rule = (
        "When you stop, or have no reroll left, look up the rating of each box that the rules let the dice go in, even "
        "for 0 points. Fill the box with the highest rating, which may be below 0. "
        "In a tie, take the box that is numbered first here."
    )
    paragraphs = [rule + (f" The points do not include the {' or the '.join(bonuses)}." if bonuses else "")]
    counts, by_count, by_points = range(game.dice + 1), [], []
    for index, (box, reported) in enumerate(zip(game.boxes, report.boxes, strict=True)):
        numbers = Numbers(reported.times, reported.cost)
        name, possible = f"{index + 1}. {box.label}", rules.possible_points[index]
        if box.face and possible == [count * box.face for count in counts]:
            by_count.append([name, *(str(numbers.rating(points)) for points in possible)])
        else:
            by_points.append([name, _ratings_in_words(numbers, possible)])
    tables = [(["Dice of that face", *map(str, counts)], by_count), (["Box", "Rating"], by_points)]
    first, *others = ([heading, *rows] for heading, rows in tables if rows)
    return [
        Section("boxes", "Which box to fill", paragraphs, first),
        *(Section("boxes", "", [], each) for each in others),
    ]


def _ratings_in_words(numbers: Numbers, possible: list[int]) -> str:
    if numbers.times == 1 and len(possible) > MOST_LISTED:
        return f"its points less {numbers.cost}"
    return "; ".join(f"{points} points: {numbers.rating(points)}" for points in reversed(possible))


def as_markdown(page: Page) -> str:
    def plain(text: str) -> str:
        return re.sub(r"[\\`*_\[\]<>|&~#]", r"\\\g<0>", text)

    blocks = [f"# {plain(page.title)}", page.summary]
    for section in page.sections:
        blocks += [f"## {section.heading}"] if section.heading else []
        blocks += map(plain, section.paragraphs)
        if section.table:
            heading, *rows = (f"| {' | '.join(map(plain, row))} |" for row in section.table)
            blocks.append("\n".join([heading, "|---" * len(section.table[0]) + "|", *rows]))
    return "\n\n".join(blocks) + "\n"


def as_html(page: Page) -> str:
    def row(tag: str, cells: list[str]) -> str:
        return f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in cells)}</tr>"

    body = [f"<h1>{escape(page.title)}</h1>", f"<p>{escape(page.summary)}</p>"]
    for section in page.sections:
        body += [f"<h2>{section.heading}</h2>"] if section.heading else []
        body += (f"<p>{escape(text)}</p>" for text in section.paragraphs)
        if section.table:
            heading, *rows = section.table
            body += [
                f'<table class="{section.kind}">',
                row("th", heading),
                *(row("td", cells) for cells in rows),
                "</table>",
            ]

    row_count = sum(len(section.table) for section in page.sections)
    type_size = min(10, round(12.5 - row_count / 7, 1))  # a longer guide gets smaller type, and still fits one sheet
    head = [
        '<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{escape(page.title)}</title>",
        f"<style>{STYLE % type_size}</style>",
    ]
    return "\n".join(
        ["<!doctype html>", '<html lang="en">', "<head>", *head, "</head>", "<body>", *body, "</body>", "</html>", ""]
    )

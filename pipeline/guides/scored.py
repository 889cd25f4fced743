"""A guide with its figures. Importing this loads no library."""

from dataclasses import dataclass


@dataclass(frozen=True)
class GuideExample:
    """The position of a line's example."""

    open_boxes: list[str]
    upper_total: int
    yahtzee_scored: bool
    bonus_rolls: int | None
    rerolls: int
    is_best: bool  # false only for a line that is not the best play in any of its common positions


@dataclass(frozen=True)
class GuideLine:
    text: str  # in plain English
    rule: str  # as the guide's .toml file has it
    adds: float  # the guide's mean, less its mean without this line
    dice: list[int] | None  # an example roll, which is None if the line is never followed,
    action: str | None  # and what the line does with it
    position: GuideExample | None = None


@dataclass(frozen=True)
class GuideBox:
    """A box is rated at its points multiplied by `times`, less `cost`."""

    box: str
    times: int
    cost: int


@dataclass(frozen=True)
class GuideReport:
    """A strategy on one page."""

    game: str
    mean: float  # exact
    par: float  # the mean of perfect play
    lines: list[GuideLine]
    boxes: list[GuideBox]
    seed: int | None = None  # of the search, if there was one
    warnings: list[str] | None = None

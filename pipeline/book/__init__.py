"""The one service. Python, the command line and the web page all ask `Book`."""

from ..game.situation import SituationKeywords
from ..goals.question import QuestionKeywords, TurnKeywords
from .book import Book, open
from .building import build_tables, compare

__all__ = ["Book", "QuestionKeywords", "SituationKeywords", "TurnKeywords", "build_tables", "compare", "open"]

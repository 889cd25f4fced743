"""The `rollbook` command. A command parses, calls `Book`, and prints."""

import errno
import gc
import io
import os
import signal
import sys
import threading
import warnings
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import click

from .. import __version__
from ..errors import InputError, InputWarning, RollbookError, one_line
from . import bots, building, chances, coaching, guides, lookups, players, sql
from .usercode import tune_for_rollbook

# Each group of `rollbook --help`: what a user wants, the commands for it, and how they differ.
GROUPS: list[tuple[str, list[click.Command], str]] = [
    ("Get started", [building.build, building.games, building.verify], ""),
    (
        "Ask about a position",
        [lookups.advise, lookups.value, lookups.widget, chances.odds, chances.stats, lookups.adversary],
        "",
    ),
    ("Play and learn", [coaching.play, coaching.serve, coaching.site, guides.guide], ""),
    (
        "Judge play",
        [coaching.review, bots.grade, players.evaluate],
        "review takes whole games that were played, and grade a file of separate positions. "
        "evaluate takes a way of playing, such as a bot, and needs no file.",
    ),
    (
        "Set side by side",
        [players.versus, players.compare],
        "versus takes two players under the same rules. compare takes several rules, each played perfectly.",
    ),
    ("Explore the data", [sql.sql, bots.simulate], ""),
]


class _Commands(click.Group):
    def format_commands(self, context: click.Context, formatter: click.HelpFormatter) -> None:
        for purpose, commands, difference in GROUPS:
            with formatter.section(purpose):
                formatter.write_dl([(f"{each.name:9}", each.get_short_help_str(200)) for each in commands])
                if difference:
                    formatter.write_paragraph()
                    formatter.write_text(difference)

    def resolve_command(self, context: click.Context, arguments: list[str]) -> Any:
        name, command, rest = super().resolve_command(context, arguments)
        if command and not context.resilient_parsing:
            _warn_of_repeats(click.Context(command, context), rest)
        return name, command, rest

    def invoke(self, context: click.Context) -> Any:
        try:
            return super().invoke(context)
        except BaseException as error:
            # Libraries turn Ctrl-C into errors of their own, and click would print an empty line for it.
            if isinstance(error, KeyboardInterrupt) or _ctrl_c.is_set():
                raise click.Abort from None
            raise


def _warn_of_repeats(context: click.Context, arguments: list[str]) -> None:
    """Of an option that takes one value and is given several, click keeps the last without a word."""
    with suppress(click.UsageError):  # the command's own parsing reports it
        values, _, given = context.command.make_parser(context).parse_args(list(arguments))
        for option, times in Counter(given).items():
            if times > 1 and isinstance(option, click.Option) and not (option.multiple or option.is_flag):
                doubt = f"{option.opts[0]} is given {times} times, and only the last is used: {values[option.name]}."
                warnings.warn(one_line(doubt), InputWarning, stacklevel=1)


_ctrl_c = threading.Event()


def _hear_ctrl_c(number: int, frame: object) -> None:
    _ctrl_c.set()
    raise KeyboardInterrupt


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(__version__, prog_name="rollbook")
def main() -> None:
    """Exact answers for Yahtzee and its relatives, and learned ones for games with columns, from tables built once.

    \b
    Example:
      rollbook build
      rollbook advise 1 1 6 6 6
    """


for _, commands, _ in GROUPS:
    for command in commands:
        main.add_command(command)


INTERRUPTED = 130  # the exit status that shells give to Ctrl-C


def invoke(arguments: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status. An error is one line on stderr, and so is each warning."""
    try:
        with _warnings_as_lines():
            # On Windows click would expand * and %name% in every argument, and so rewrite SQL.
            status = main.main(arguments, prog_name="rollbook", standalone_mode=False, windows_expand_args=False)
        sys.stdout.flush()
        return int(status or 0)
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        return error.exit_code
    except click.ClickException as error:
        message, status = " ".join(error.format_message().splitlines()), 2
    except RollbookError as error:
        message, status = str(error), 2 if isinstance(error, InputError) else 1
    except MemoryError:
        message, status = "the machine ran out of memory.", 1
    except OSError as error:  # files that users name are dealt with where they are opened, which leaves stdout
        if _is_a_closed_pipe(error):
            return 1
        message, status = f"cannot write {error.filename or 'the output'}: {error.strerror}.", 1
    except (click.Abort, KeyboardInterrupt):
        message, status = "interrupted.", INTERRUPTED
    click.echo(f"Error: {one_line(message)}", err=True)
    return status


def _is_a_closed_pipe(error: OSError) -> bool:
    """Whether the reader has seen enough, as `head` does. Windows calls that an invalid argument."""
    return error.errno == (errno.EINVAL if os.name == "nt" else errno.EPIPE) and not error.filename


@contextmanager
def _warnings_as_lines() -> Iterator[None]:
    with warnings.catch_warnings():
        warnings.simplefilter("always", InputWarning)
        warnings.showwarning = lambda message, *where: click.echo(f"Warning: {message}", err=True)
        yield


def _use_utf8_for_files_and_pipes() -> None:
    """Python would use the system's code page on Windows, which has no Đ. A terminal keeps its own encoding."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="replace")


def run() -> None:
    """The entry point of the process."""
    tune_for_rollbook()
    _use_utf8_for_files_and_pipes()
    if signal.getsignal(signal.SIGINT) is not signal.SIG_IGN:
        signal.signal(signal.SIGINT, _hear_ctrl_c)
    status = invoke()
    if status != 0:
        # Wait neither for a thread that is still compiling, nor for output that cannot be written.
        with suppress(OSError):
            sys.stdout.flush()
        os._exit(status)
    gc.freeze()  # or the exit would search all of them
    sys.exit(status)

"""The `rollbook` command. A command parses, calls `Book`, and prints."""

import gc
import io
import os
import sys
from collections.abc import Sequence

import click

from .. import __version__
from ..errors import InputError, RollbookError
from . import bots, building, chances, coaching, lookups, sql


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(__version__, prog_name="rollbook")
def main() -> None:
    """Exact answers for Yahtzee and its relatives, from tables that you build once.

    \b
    Example:
      rollbook build
      rollbook advise 1 1 6 6 6
    """


for command in (
    bots.grade,
    bots.simulate,
    building.build,
    building.games,
    building.verify,
    chances.odds,
    chances.stats,
    coaching.play,
    coaching.review,
    coaching.serve,
    lookups.adversary,
    lookups.advise,
    lookups.value,
    sql.sql,
):
    main.add_command(command)


def invoke(arguments: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status. An error is one line on stderr."""
    try:
        return int(main.main(arguments, prog_name="rollbook", standalone_mode=False) or 0)
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        return error.exit_code
    except click.ClickException as error:
        message, status = error.format_message(), 2
    except RollbookError as error:
        message, status = str(error), 2 if isinstance(error, InputError) else 1
    except MemoryError:
        message, status = "the machine ran out of memory.", 1
    except click.Abort:
        message, status = "interrupted.", 130
    click.echo(f"Error: {' '.join(message.splitlines())}", err=True)
    return status


class _NoPandas:
    """Hides pandas. pyarrow imports it wherever it is installed, and has no switch for that.

    That adds 0.35 s to every build, which is as long as solving Yahtzee. `sys.modules["pandas"] = None`, the usual
    way to block an import, is taken by DuckDB for a pandas that is loaded.
    """

    def find_spec(self, name: str, *context: object) -> None:
        if name == "pandas":
            raise ModuleNotFoundError(name=name)


def run() -> None:
    """The entry point of the process."""
    gc.set_threshold(500_000)  # imports make many objects and no garbage
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # nothing here uses BLAS, whose idle threads spin
    sys.meta_path.insert(0, _NoPandas())
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    status = invoke()
    gc.freeze()  # or the exit would search all of them
    sys.exit(status)

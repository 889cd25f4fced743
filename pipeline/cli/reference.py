"""Print docs/cli.md from the commands' own help. Run `make docs`."""

import click

from . import main

INTRODUCTION = """\
# Command reference

<!-- Made by `make docs`; do not edit. -->

Options follow the command. Only the result goes to stdout. [positions.md](positions.md) says how to write dice,
cards and actions, and what the JSON holds.

| Exit status | Meaning |
|---|---|
| 0 | Success. |
| 1 | Tables are missing or damaged, or could not be written. The message has the command that builds them. |
| 2 | Bad input. One line names the cause. |
| 130 | Stopped by Ctrl-C. No draft is left behind. |
"""


def reference() -> str:
    root = click.Context(main, info_name="rollbook", terminal_width=100, **main.context_settings)
    pages = (
        f"\n## {name}\n\n```\n{command.get_help(click.Context(command, root, name))}\n```\n"
        for name, command in sorted(main.commands.items())
    )
    return f"{INTRODUCTION}\n```\n{main.get_help(root)}\n```\n{''.join(pages)}"


if __name__ == "__main__":
    click.echo(reference(), nl=False)

"""The text of --help. argparse lays out its own differently in each version of Python."""

import textwrap

from .._description import COMMANDS, PROGRAM
from .._keywords import Declaration
from .flags import flags_of, synopsis
from .output import STDOUT, columns_of

Rows = list[tuple[str, str]]

_USUAL_WIDTH = 80
_NARROWEST_COLUMN = 40
_OF_HELP = "display help for command"
_HELP_ROW = ("-h, --help", _OF_HELP)


def _wrapped(text: str, width: int) -> list[str]:
    if width < _NARROWEST_COLUMN:
        return [text]
    return textwrap.wrap(text, width, break_long_words=False, break_on_hyphens=False)


def _laid_out(usage: str, summary: str, sections: dict[str, Rows], after: list[str]) -> str:
    width = columns_of(STDOUT) or _USUAL_WIDTH
    indent = max(len(term) for rows in sections.values() for term, _ in rows) + 4
    blocks = [f"Usage: {usage.strip()}", "\n".join(_wrapped(summary, width))]
    for title, rows in sections.items():
        lines = [
            f"  {term}".ljust(indent) + ("\n" + " " * indent).join(_wrapped(text, width - indent))
            for term, text in rows
        ]
        blocks += ["\n".join([title, *lines])] if rows else []
    return "\n".join(["\n\n".join(blocks), *filter(None, after)]) + "\n"


def _row(option: Declaration) -> tuple[str, str]:
    values = [it["value"] for it in option["choices"] if it["value"]]
    listed = f": {', '.join(values)}" if option["type"] == "choice" and values else ""
    default = f" (default {option['default']})" if option["default"] else ""
    return synopsis(option), option["help"] + listed + default


def program_help() -> str:
    commands = [(f"{name} {it['takes']}".strip(), it["summary"]) for name, it in COMMANDS.items()]
    sections = {
        "Options:": [("-V, --version", "output the version number"), _HELP_ROW],
        "Commands:": [*commands, ("help [command]", _OF_HELP)],
    }
    usage = f"{PROGRAM['name']} [options] {PROGRAM['takes']}"
    return _laid_out(usage, PROGRAM["summary"], sections, [PROGRAM["help"]])


def command_help(name: str, is_whole: bool) -> str:
    """Unless it is to be whole, it shows only the flags that most people need."""
    command, flags = COMMANDS[name], flags_of(name).values()
    shown = [it for it in flags if is_whole or name in it["featured_by"]]
    reading = [it for it in shown if is_whole and it["reads"]]
    sections = {
        "Options:": [*(_row(it) for it in shown if it not in reading), _HELP_ROW],
        "Reading runs:": [_row(it) for it in reading],
    }
    hidden = len(flags) - len(shown)
    more = f"\nFor {hidden} more options: {PROGRAM['name']} {name} --help --full" if hidden else ""
    usage = f"{PROGRAM['name']} {name} [options] {command['takes']}"
    return _laid_out(usage, command["summary"], sections, [more, command["help"]])

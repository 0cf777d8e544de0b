"""From the words of a command line to a command, its runs and its flags."""

import argparse
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any, NoReturn

from .._description import COMMANDS
from .._errors import NoisefloorError
from .._keywords import Declaration
from .._version import __version__
from .flags import flag_for, flags_of, spellings, synopsis, takes_a_list
from .help import command_help, program_help
from .output import write_stderr

_HELP = ("-h", "--help")
_VERSION = ("-V", "--version")
# argparse would take a value that starts with a dash for a flag, and drop one that is "--". So
# each value is joined to its flag behind this character, which no argument can hold.
_GUARD = "\0"


@dataclass
class Call:
    command: str
    runs: list[str]
    given: dict[str, Any]  # by the options' names: True, a text or a list of texts
    gated: list[str] | None  # the command that a gate is to run


def _refuse(why: str) -> NoReturn:
    raise NoisefloorError("usage", f"{why}\nSee noisefloor --help.")


def _refuse_unknown(kind: str, word: str, known: Iterable[str]) -> NoReturn:
    by_name = {it.lstrip("-"): it for it in known}
    close = get_close_matches(word.lstrip("-"), by_name, n=1, cutoff=0.7)
    _refuse(
        f"unknown {kind} '{word}'" + "".join(f"\n(Did you mean {by_name[it]}?)" for it in close)
    )


def _is_like_a_flag(word: str) -> bool:
    return word.startswith("-") and word != "-"


def _with_values_joined(
    words: list[str], options: Iterable[Declaration]
) -> tuple[list[str], list[str]]:
    """Gives those before a "--" that is no flag's value, and those after it."""
    valued = {flag: it for it in options if it["type"] != "flag" for flag in spellings(it)}
    joined: list[str] = []
    rest = iter(words)
    for word in rest:
        if word == "--":
            break
        flag, has_value, value = word.partition("=")
        if word in valued:
            following = next(rest, None)
            if following is None:
                _refuse(f"option '{synopsis(valued[word])}' argument missing")
            flag = flag_for(valued[word]["name"])
            is_list = takes_a_list(valued[word])
            joined += [flag, _GUARD + following] if is_list else [f"{flag}={_GUARD}{following}"]
        else:
            joined.append(f"{flag}={_GUARD}{value}" if has_value and flag in valued else word)
    return joined, list(rest)


def _parsed_flags(
    words: list[str], options: Iterable[Declaration]
) -> tuple[dict[str, Any], list[str]]:
    """With the words that are left over."""
    parser = argparse.ArgumentParser(
        add_help=False, allow_abbrev=False, argument_default=argparse.SUPPRESS, exit_on_error=False
    )
    for option in options:
        if option["type"] == "flag":
            parser.add_argument(*spellings(option), action="store_true")
        else:
            parser.add_argument(
                *spellings(option),
                action="extend",
                nargs="+" if takes_a_list(option) else 1,
                type=lambda it: it.removeprefix(_GUARD),
            )
    try:
        given, left = parser.parse_known_args(words)
    except argparse.ArgumentError as error:  # every other fault has been ruled out
        _refuse(f"option '{error.argument_name}' takes no value")
    return vars(given), left


def _value_of(option: Declaration, values: list[str] | bool) -> Any:
    if isinstance(values, bool) or takes_a_list(option):
        return values
    if len(values) > 1 and not option["repeats"]:
        message = f"{flag_for(option['name'])} takes one value, and is given twice."
        raise NoisefloorError("usage", message)
    return values if len(values) > 1 else values[0]


def _check_runs(command: str, runs: list[str]) -> None:
    places = COMMANDS[command]["takes"].split()
    for place in places[len(runs) :]:
        if place.startswith("<"):
            _refuse(f"missing required argument '{place.strip('<.>')}'")
    if len(runs) > len(places) and not any("..." in it for it in places):
        expected = f"{len(places)} argument{'' if len(places) == 1 else 's'}"
        _refuse(f"too many arguments for '{command}'. Expected {expected} but got {len(runs)}.")


def _call_of(command: str, words: list[str], gated: list[str] | None) -> Call | str:
    options = flags_of(command)
    words, after_divider = _with_values_joined(words, options.values())
    values, left = _parsed_flags(words, options.values())
    if any(it in _VERSION for it in left):
        return f"{__version__}\n"
    given = {name: _value_of(options[name], it) for name, it in values.items()}
    if any(it in _HELP for it in left):
        return command_help(command, is_whole="full" in given)
    if command == "import" and "output" not in given:
        _refuse(f"required option '{synopsis(options['output'])}' not specified")
    for word in filter(_is_like_a_flag, left):
        _refuse_unknown("option", word, [*map(flag_for, options), "--help", "--version"])
    _check_runs(command, left + after_divider)
    return Call(command, left + after_divider, given, gated)


def split_off_gated(words: list[str]) -> tuple[list[str], list[str] | None]:
    """What follows a gate's "--" is its command, whose flags are not ours."""
    if words[:1] != ["gate"] or "--" not in words:
        return words, None
    divider = words.index("--")
    return words[:divider], words[divider + 1 :]


def parse(words: list[str], gated: list[str] | None) -> Call | str:
    """Gives a text in place of a call if help or the version is asked for."""
    first, rest = words[0] if words else None, words[1:]
    if first in COMMANDS:
        return _call_of(first, rest, gated)
    if any(it in _VERSION for it in words):
        return f"{__version__}\n"
    if first == "help" and rest and rest[0] in COMMANDS:
        return command_help(rest[0], is_whole="--full" in rest)
    if words == ["help"] or any(it in _HELP for it in words):
        return program_help()
    if first is None or first == "help":
        write_stderr(program_help())
        _refuse("Name a command")
    if _is_like_a_flag(first):
        _refuse_unknown("option", first, ["--help", "--version"])
    _refuse_unknown("command", first, [*COMMANDS, "help"])

"""A command's flags, from the core's table. The core checks their values."""

from .._description import OPTIONS
from .._keywords import Declaration


def flag_for(option: str) -> str:
    return "--" + option.replace("_", "-")


def flags_of(command: str) -> dict[str, Declaration]:
    """By their options' names. Those that say how runs are read come last."""
    offered = [
        it
        for it in OPTIONS
        if command in it["operations"] and it["offered"] in ("everywhere", "as_flag")
    ]
    return {it["name"]: it for it in sorted(offered, key=lambda it: it["reads"])}


def spellings(option: Declaration) -> list[str]:
    flag = flag_for(option["name"])
    return ["-o", flag] if option["name"] == "output" else [flag]


def takes_a_list(option: Declaration) -> bool:
    """As in `--pilot A B`. A unit such as "name,..." is one word with commas."""
    return bool(option["unit"].endswith("...") and option["unit"][-4:-3].isalnum())


def synopsis(option: Declaration) -> str:
    """Such as "-o, --output <file>"."""
    unit = option["unit"] or ("fraction" if option["type"] == "gap" else option["type"])
    return ", ".join(spellings(option)) + ("" if option["type"] == "flag" else f" <{unit}>")

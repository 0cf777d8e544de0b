"""The core's tables of commands, options and codes."""

import json
from typing import Any

from ._core import Engine

_DESCRIPTION = json.loads(Engine().answer('{"op": "describe"}'))

PROGRAM: dict[str, str] = _DESCRIPTION["program"]
COMMANDS: dict[str, dict[str, str]] = {it["name"]: it for it in _DESCRIPTION["commands"]}
OPTIONS: list[dict[str, Any]] = _DESCRIPTION["options"]
SEVERITIES: dict[str, str] = _DESCRIPTION["codes"]

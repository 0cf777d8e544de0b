"""Writing a file safely."""

import os
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

from ._errors import NoisefloorError, unwritable


def _is_same_file(target: Path, source: Path | int) -> bool:
    try:
        now = os.fstat(source) if isinstance(source, int) else source.stat()
        return os.path.samestat(target.stat(), now)
    except OSError:
        return False


def check_destination(path: str | os.PathLike[str], inputs: Iterable[Path | int]) -> None:
    """An input is a path or an open descriptor."""
    target = Path(path)
    why = None
    if target.is_symlink():
        why = "This is a symbolic link, which is never written through."
    elif not target.parent.is_dir():
        why = "Its folder does not exist."
    elif target.exists() and not target.is_file():
        why = "This is not a regular file."
    elif target.exists() and any(_is_same_file(target, it) for it in inputs):
        why = "This is one of the inputs, and would be overwritten."
    if why:
        place = {"file": os.fspath(path)}
        raise NoisefloorError("unsafe_output", f"{why} Choose another path.", place)


def write_export(path: str | os.PathLike[str], text: str, inputs: Iterable[Path | int]) -> Path:
    """Replaces the file whole or not at all, and never an input or a link."""
    target = Path(path)
    try:
        check_destination(path, inputs)
        with TemporaryDirectory(prefix=".noisefloor-", dir=target.parent) as folder:
            draft = Path(folder, "draft")
            draft.touch(0o600)
            with draft.open("wb") as file:
                file.write(text.encode())
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
    except OSError as error:
        raise unwritable(path, error) from error
    return target

"""Bytes that the core pulls when it needs them."""

import io
import os
import posixpath
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import BinaryIO
from zipfile import ZipFile, ZipInfo

from . import _containers
from ._errors import NoisefloorError, unreadable
from ._record import sha256_of

# Each chunk means a wait for the GIL, so they are large.
_HASHED_CHUNK_BYTES = 2**22


class Source:
    """Bytes in memory. But for `sha256`, the methods are those of `Source` in the core."""

    def __init__(self, name: str, content: bytes, beside: "Source | None" = None) -> None:
        self.name = name
        self.size = len(content)
        self._content = content
        self._beside = beside
        self._sha256: str | None = None

    def stream(self) -> AbstractContextManager[BinaryIO]:
        return io.BytesIO(self._content)

    def read(self, offset: int, count: int) -> bytes:
        return self._content[offset : offset + count]

    def sha256(self) -> str | None:
        """None if it is a file that has changed or gone, and so is not what the core read."""
        if self._sha256 is None:
            with suppress(NoisefloorError):
                with self.stream() as stream:
                    digest = sha256_of(iter(lambda: stream.read(_HASHED_CHUNK_BYTES), b""))
                self._sha256 = digest
        return self._sha256

    def neighbour(self, file_name: str) -> "Source | None":
        return self._beside and self._beside.neighbour(file_name)

    @cached_property
    def _archive(self) -> ZipFile:
        with _containers.opening("a zip archive"):
            return ZipFile(_Window(self))

    @cached_property
    def _entries(self) -> dict[str, ZipInfo]:
        return _containers.zip_entries(self._archive)

    def members(self) -> list[str]:
        return list(self._entries)

    def member(self, name: str) -> "Source | None":
        if name not in self._entries:
            return None
        return _Member(self, name, _containers.zip_member(self._archive, name, self._entries[name]))

    def opened(self, container: str) -> "Source":
        with self.stream() as stream, _containers.opening(container):
            return Source(self.name, _containers.OPENERS[container](stream), self)


class _Member(Source):
    def __init__(self, archive: Source, path: str, content: bytes) -> None:
        super().__init__(f"{archive.name}/{path}", content)
        self._owner = archive
        self._folder = posixpath.dirname(path)

    def neighbour(self, file_name: str) -> Source | None:
        return self._owner.member(posixpath.join(self._folder, file_name))


class _Window(io.RawIOBase):
    """A source as a file object that holds no descriptor, as a folder may have too many files."""

    def __init__(self, source: Source) -> None:
        self._read = source.read
        self._size = source.size
        self._at = 0

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET, /) -> int:
        self._at = max(0, offset + (0, self._at, self._size)[whence])
        return self._at

    def read(self, size: int | None = -1, /) -> bytes:
        left = max(0, self._size - self._at)
        content = self._read(self._at, left if size is None or size < 0 else min(size, left))
        self._at += len(content)
        return content


class FileSource(Source):
    """A file, which is opened for each read and never held whole."""

    def __init__(self, path: str | Path) -> None:
        super().__init__(os.fspath(path).replace(os.sep, "/"), b"")
        self.path = Path(path).absolute()
        self._stats = self.path.stat()
        self.size = self._stats.st_size

    @contextmanager
    def stream(self) -> Iterator[BinaryIO]:
        try:
            with self.path.open("rb") as file:
                self._refuse_if_changed(file)
                yield file
                self._refuse_if_changed(file)
        except OSError as error:
            raise unreadable(self.name, error) from error

    def _refuse_if_changed(self, file: BinaryIO) -> None:
        now, before = os.fstat(file.fileno()), self._stats
        is_alike = (now.st_size, now.st_mtime_ns) == (before.st_size, before.st_mtime_ns)
        if not (is_alike and os.path.samestat(now, before)):
            raise NoisefloorError(
                "unreadable", "It changed while being read. Try again, or give a copy."
            )

    def read(self, offset: int, count: int) -> bytes:
        with self.stream() as stream:
            stream.seek(offset)
            return stream.read(count)

    def neighbour(self, file_name: str) -> Source | None:
        beside = Path(self.name).parent / file_name
        return FileSource(beside) if beside.is_file() else None


def files_under(folder: Path, visited: set[Path]) -> list[Path]:
    """Follows no link that leads back, and spares the walk through what the core would pass over."""
    if folder.resolve() in visited:
        return []
    visited.add(folder.resolve())
    files = []
    for path in sorted(folder.iterdir()):
        if path.is_file():
            files.append(path)
        elif path.is_dir() and not path.name.startswith(".") and path.name != "node_modules":
            files += files_under(path, visited)
    return files

"""The hashes for a record, which only JSON and a report have."""

from collections.abc import Sequence
from threading import Thread

from .._sources import FileSource, Source

# Fewer are hashed in about a millisecond.
_FEWEST_BYTES_FOR_A_THREAD = 2**20


class Hashes:
    """Starts on the sources now, as a gated command may change them later.

    An id is a place in `sources`.
    """

    def __init__(self, sources: Sequence[Source]) -> None:
        self._sources = sources
        self._thread: Thread | None = None
        # A spooled stream has one position, which the core moves too, so it is no job for a thread.
        files = [it for it in sources if isinstance(it, FileSource)]
        if sum(it.size for it in files) < _FEWEST_BYTES_FOR_A_THREAD:
            _hash_each(files)
        else:
            self._thread = Thread(target=_hash_each, args=[files], daemon=True)
            self._thread.start()

    def of_source(self, id: int) -> str | None:
        if self._thread:
            self._thread.join()
        return self._sources[id].sha256()


def _hash_each(files: Sequence[Source]) -> None:
    for file in files:
        file.sha256()

"""Opens what the core finds a file to be packed in. The core reads what comes out."""

import base64
import gzip
import io
import json
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy
from importlib import import_module
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from ._errors import NoisefloorError
from ._parquet import parquet_lines
from ._report import stepped

MOST_BYTES = 2**30
GZIP_SAMPLE = 2**25
MOST_CELLS = 25_000_000
ZIP_ZSTANDARD = 93
ZIP_ENCRYPTED = 0x1
ZIP_UTF8 = 0x800


def optional(module: str) -> Any:
    try:
        return import_module(module)
    except ImportError:
        package = module.partition(".")[0]
        raise NoisefloorError(
            "missing_package", f"This needs {package}. Run: pip install {package}"
        ) from None


@contextmanager
def opening(kind: str) -> Iterator[None]:
    """Each library has exceptions of its own for a damaged file."""
    try:
        yield
    except NoisefloorError:
        raise
    except Exception as error:
        message = f"It cannot be opened as {kind}. Is it cut short?"
        raise NoisefloorError("damaged_archive", message) from error


def _check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise NoisefloorError(
            "too_large", "It unpacks to more than 1 GB, the limit. Unpack it first."
        )


def _whole(stream: IO[bytes] | gzip.GzipFile) -> bytes:
    content = bytearray()
    while piece := stream.read(2**20):
        content += piece
        _check_size(len(content))
    return bytes(content)


def _gunzip(stream: IO[bytes]) -> bytes:
    """What may well be past the limit is only counted, as in wasm/gzip.ts."""
    packed = stream.seek(0, io.SEEK_END)
    stream.seek(max(0, packed - 4))
    stated = int.from_bytes(stream.read(4), "little")
    stream.seek(0)
    pieces: list[bytes] | None = []
    size = 0
    with gzip.GzipFile(fileobj=stream) as file:
        while piece := file.read(2**20):
            size += len(piece)
            _check_size(size)
            if size > GZIP_SAMPLE:
                projected = size * packed // stream.tell()
                _check_size(min(stated, projected))
                if not size <= stated <= MOST_BYTES or projected > 2 * MOST_BYTES:
                    pieces = None
            if pieces is not None:
                pieces.append(piece)
    stream.seek(0)
    return _whole(gzip.GzipFile(fileobj=stream)) if pieces is None else b"".join(pieces)


def zip_entries(archive: ZipFile) -> dict[str, ZipInfo]:
    """Names are UTF-8, as macOS and Linux write them, even where the archive does not say so."""

    def name(entry: ZipInfo) -> str:
        stored = entry.orig_filename.encode("utf-8" if entry.flag_bits & ZIP_UTF8 else "cp437")
        return stored.decode(errors="replace")

    return {name(entry): entry for entry in archive.infolist()}


def _damaged(how: str) -> NoisefloorError:
    return NoisefloorError("damaged_archive", f"The archive is damaged: {how}. Copy it again.")


def _inflated(archive: ZipFile, entry: ZipInfo, most: int) -> bytes:
    """Unchecked, as zipfile would inflate a whole member before it cut it to its stated size."""
    unchecked = copy(entry)
    unchecked.file_size = most
    del unchecked.CRC
    if entry.compress_type != ZIP_ZSTANDARD:
        with archive.open(unchecked) as member:
            return member.read(most)
    # Before Python 3.14, zipfile can give such a member only as it is stored.
    unchecked.compress_type, unchecked.file_size = ZIP_STORED, entry.compress_size
    frames = optional("zstandard").ZstdDecompressor()
    return bytes(frames.stream_reader(archive.read(unchecked), read_across_frames=True).read(most))


def zip_member(archive: ZipFile, name: str, entry: ZipInfo) -> bytes:
    """Opens no more than wasm/archive.ts can, so that a file has one result."""
    if entry.flag_bits & ZIP_ENCRYPTED:
        raise NoisefloorError("unknown_format", f"{name} has a password. Unpack it first.")
    if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED, ZIP_ZSTANDARD):
        message = f"{name} is packed by zip method {entry.compress_type}. Unpack it first."
        raise NoisefloorError("unknown_format", message)
    _check_size(entry.file_size)
    with opening("a zip archive"):
        content = _inflated(archive, entry, most=entry.file_size + 1)
    if len(content) > entry.file_size:
        raise _damaged(f"{name} inflates past its stated size")
    if len(content) < entry.file_size or zlib.crc32(content) != entry.CRC:
        raise _damaged(f"{name} fails its checksum")
    return content


def _parquet(stream: IO[bytes]) -> bytes:
    file = optional("pyarrow.parquet").ParquetFile(stream)
    sizes = file.metadata
    _check_size(sum(sizes.row_group(at).total_byte_size for at in range(sizes.num_row_groups)))
    if sizes.num_rows * sizes.num_columns > MOST_CELLS:
        raise NoisefloorError("too_large", "It has more than 25,000,000 cells, the limit.")
    content = io.BytesIO()
    for lines in parquet_lines(file):
        content.write(lines.encode())
        _check_size(content.tell())
    return content.getvalue()


def _report(stream: IO[bytes]) -> bytes:
    embedded = _whole(stream).rpartition(b'id="noisefloor-report">')[2].partition(b"</script>")[0]
    packed = base64.b64decode(json.loads(embedded)["packed"])
    return stepped(_gunzip(io.BytesIO(packed)).decode(), undo=True).encode()


OPENERS: dict[str, Callable[[IO[bytes]], bytes]] = {
    "gzip": _gunzip,
    "utf-16le": lambda stream: _whole(stream).decode("utf-16").encode(),
    "utf-16be": lambda stream: _whole(stream).decode("utf-16").encode(),
    "parquet": _parquet,
    "report": _report,
}

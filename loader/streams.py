"""The XML of a dump file as UTF-8, cut into batches of whole pages."""

import codecs
import gzip
import lzma
import re
import zlib
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack
from io import BufferedIOBase, BufferedReader
from pathlib import Path
from typing import BinaryIO, cast

import indexed_bzip2

from core.errors import BadInput
from core.workers import worker_count

READ_BYTES = 1 << 16
"""Small, because a read that meets the end of a cut-off compressed file gives nothing."""
BATCH_BYTES = 4 << 20
MAX_PAGE_BYTES = 8 << 20
"""Four times MediaWiki's own limit."""
MAX_XML_BYTES = 7 * MAX_PAGE_BYTES
"""A page grows at most six times when it is escaped as XML."""
TOO_LARGE = f"is above the limit of {MAX_PAGE_BYTES >> 20} MB"

_PAGE = re.compile(rb"<page[\s>]|</mediawiki")
_ROOT = re.compile(rb"\s*+(?:<\?.*?\?>\s*+|<!--.*?-->\s*+)*+<(!?[\w:]++)", re.DOTALL)
_SQL = re.compile(rb"\s*+(?:-- |/\*|CREATE |INSERT |DROP )")
_END = re.compile(rb"</mediawiki\s*+>")
_DUMP_START = re.compile(
    rb"BZh[1-9]1AY|\x1f\x8b|\xfd7zXZ|[\xef\xbb\xbf\xff\xfe]*\s*(?:<\?xml[^>]*>\s*)?(?:<!--.*?-->\s*)*<mediawiki",
    re.DOTALL,
)
_ARCHIVES = {b"7z\xbc\xaf": "7z", b"PK\x03\x04": "zip", b"\x28\xb5\x2f\xfd": "zstd"}


def is_dump(path: Path) -> bool:
    """Whether a file starts as a dump or an export does, and not as a draft."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return bool(_DUMP_START.match(file.read(4096).replace(b"\0", b"")))


def read_xml(
    path: Path, partial: bool = False, advance: Callable[[int], None] = lambda _: None
) -> Generator[bytes, None, None]:
    """Yield what stands before the first page, then runs of whole `<page>` elements.

    `advance` is told how many more bytes of the file have been read.
    """
    blocks = _blocks(path, advance)
    header, pending = _header(path, blocks)
    yield header
    more = True
    while more:
        pending, more = _extended(pending, blocks)
        batch, pending = _whole_pages(pending)
        if batch:
            yield batch
        elif len(pending) > MAX_XML_BYTES:
            raise BadInput(f"{path} has a page that {TOO_LARGE}.")
    ended = _END.search(pending)
    if ended and b"<page" in pending:
        raise BadInput(f"{path} is corrupt: a page near its end is not closed.")
    if not ended and not partial:
        raise BadInput(f"{path} is cut off. Fetch it again, or add --partial to load the pages that are whole.")


def _extended(xml: bytes, blocks: Iterator[bytes]) -> tuple[bytes, bool]:
    """The XML with another batch's worth of blocks, and whether more may follow."""
    pieces, size = [xml], 0
    while size < BATCH_BYTES and (block := next(blocks, None)) is not None:
        pieces.append(block)
        size += len(block)
    return b"".join(pieces), size >= BATCH_BYTES


def _header(path: Path, blocks: Iterator[bytes]) -> tuple[bytes, bytes]:
    start = b""
    for block in blocks:
        start += block
        if _PAGE.search(start) or len(start) > MAX_PAGE_BYTES:
            break
    root = match[1].lower() if (match := _ROOT.match(start)) else b""
    if not start.strip():
        raise BadInput(f"{path} is {'cut off before its first page' if path.stat().st_size > 100 else 'empty'}.")
    if root == b"html" or b"<!doctype html" in start[:1000].lower():
        raise BadInput(f"{path} is an HTML page, not a dump. Perhaps the download failed.")
    if root == b"!doctype":
        raise BadInput(f"{path} has a DTD or entity declarations, which no MediaWiki dump has.")
    if _SQL.match(start):
        raise BadInput(f"{path} is a SQL dump. Use the XML one, named pages-articles.")
    if archive := _ARCHIVES.get(start[:4]):
        raise BadInput(f"{path} is a {archive} archive. Unpack it first: only bz2, gz and xz are read as they are.")
    if not match or root != b"mediawiki":
        raise BadInput(f"{path} is not a MediaWiki XML dump.")
    if not (page := _PAGE.search(start)):
        raise BadInput(f"{path} is cut off before its first page. Fetch it again.")
    return start[match.start(1) - 1 : page.start()], start[page.start() :]


def _whole_pages(xml: bytes) -> tuple[bytes, bytes]:
    """Split after the last whole page. A long history is split too, into pages of the same title."""
    if (end := xml.rfind(b"</page>")) >= 0:
        end += len(b"</page>")
        return xml[:end], xml[end:]
    if len(xml) > MAX_PAGE_BYTES and (last := xml.rfind(b"<revision>")) > (first := xml.find(b"<revision>")):
        return xml[:last] + b"<continued/></page>", xml[:first] + xml[last:]
    return b"", xml


def _blocks(path: Path, advance: Callable[[int], None]) -> Iterator[bytes]:
    done = 0
    try:
        with ExitStack() as stack:
            file = stack.enter_context(path.open("rb"))
            stream, position = _decompressed(file)
            stack.enter_context(stream)
            for block in _as_utf8(stream, BATCH_BYTES if stream is file else READ_BYTES):
                advance(position() - done)
                done = position()
                yield block
    except (EOFError, gzip.BadGzipFile, zlib.error, lzma.LZMAError, ValueError, RuntimeError) as error:
        # A file that stops early shows as XML with no end. indexed_bzip2 has no exception of its own for it.
        if isinstance(error, EOFError) or "End of file" in str(error):
            return
        raise BadInput(f"{path} is corrupt ({str(error).splitlines()[0]}). Fetch it again.") from None
    except OSError as error:
        raise BadInput(f"{path} cannot be read: {error.strerror or error}.") from None


def _decompressed(file: BinaryIO) -> tuple[BinaryIO, Callable[[], int]]:
    """The file's content, whatever its name says, and how far into the file reading has come."""
    magic = file.read(6)
    file.seek(0)
    if magic.startswith(b"BZh"):
        stream = indexed_bzip2.IndexedBzip2FileRaw(file.name, parallelization=worker_count())
        return BufferedReader(stream), lambda: stream.bz2reader.tell_compressed() // 8
    if magic.startswith(b"\x1f\x8b"):
        return cast(BinaryIO, gzip.open(file)), file.tell
    if magic.startswith(b"\xfd7zXZ"):
        return cast(BinaryIO, lzma.open(file)), file.tell
    return file, file.tell


def _as_utf8(stream: BinaryIO, size: int) -> Iterator[bytes]:
    read = cast(BufferedIOBase, stream).read1
    block = read(size)
    wide = block.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    decoder = codecs.getincrementaldecoder("utf-16")()
    block = block.removeprefix(codecs.BOM_UTF8)
    while block:
        yield decoder.decode(block).encode() if wide else block
        block = read(size)

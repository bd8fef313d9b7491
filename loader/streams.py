"""The XML of a dump file as UTF-8, cut into batches of whole pages."""

import codecs
import gzip
import lzma
import os
import re
import zlib
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import BinaryIO, cast

import indexed_bzip2

from core.errors import BadInput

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
_ARCHIVES = {b"7z\xbc\xaf": "7z", b"PK\x03\x04": "zip", b"\x28\xb5\x2f\xfd": "zstd"}


class CutOff(Exception):
    """The compressed data stops before its end."""


def read_xml(
    path: Path, partial: bool = False, advance: Callable[[int], None] = lambda _: None
) -> Generator[bytes, None, None]:
    """Yield what stands before the first page, then runs of whole `<page>` elements.

    `advance` is told how many more bytes of the file have been read.
    """
    blocks = _blocks(path, advance)
    cut_off = BadInput(f"{path} is cut off. Fetch it again, or add --partial to load the pages that are whole.")
    try:
        header, pending = _header(path, blocks)
    except CutOff:
        raise BadInput(f"{path} is cut off before its first page. Fetch it again.") from None
    yield header
    try:
        while True:
            batch, pending = _whole_pages(pending)
            if batch:
                yield batch
            elif len(pending) > MAX_XML_BYTES:
                raise BadInput(f"{path} has a page that {TOO_LARGE}.")
            if not (block := next(blocks, b"")):
                break
            pending += block
    except CutOff:
        pending = b""
    if not (end := _END.search(pending)) and not partial:
        raise cut_off
    if end and (b"<page" in pending or b"<mediawiki" in pending):
        raise BadInput(f"{path} is corrupt: a page near its end is not closed.")


def _header(path: Path, blocks: Iterator[bytes]) -> tuple[bytes, bytes]:
    start = b""
    for block in blocks:
        start += block
        if _PAGE.search(start) or len(start) > MAX_PAGE_BYTES:
            break
    root = match[1].lower() if (match := _ROOT.match(start)) else b""
    if not start.strip():
        raise BadInput(f"{path} is empty.")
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
        raise CutOff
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
    try:
        with ExitStack() as stack:
            file = stack.enter_context(path.open("rb"))
            stream, position = _decompressed(file)
            stack.enter_context(stream)
            done = 0
            for block in _as_utf8(stream):
                advance((now := position()) - done)
                done = now
                yield block
    except EOFError:
        raise CutOff from None
    except (gzip.BadGzipFile, zlib.error, lzma.LZMAError, ValueError, RuntimeError) as error:
        raise BadInput(f"{path} is corrupt ({str(error).splitlines()[0]}). Fetch it again.") from None
    except OSError as error:
        raise BadInput(f"{path} cannot be read: {error.strerror or error}.") from None


def _decompressed(file: BinaryIO) -> tuple[BinaryIO, Callable[[], int]]:
    """The file's content, whatever its name says, and how far into the file reading has come."""
    magic = file.read(6)
    file.seek(0)
    if magic.startswith(b"BZh"):
        stream = indexed_bzip2.open(file.name, parallelization=os.cpu_count() or 1)
        return stream, lambda: stream.tell_compressed() // 8
    if magic.startswith(b"\x1f\x8b"):
        return cast(BinaryIO, gzip.open(file)), file.tell
    if magic.startswith(b"\xfd7zXZ"):
        return cast(BinaryIO, lzma.open(file)), file.tell
    return file, file.tell


def _as_utf8(stream: BinaryIO) -> Iterator[bytes]:
    block = stream.read(BATCH_BYTES)
    wide = block.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    decoder = codecs.getincrementaldecoder("utf-16")()
    block = block.removeprefix(codecs.BOM_UTF8)
    while block:
        yield decoder.decode(block).encode() if wide else block
        block = stream.read(BATCH_BYTES)

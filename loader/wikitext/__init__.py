"""From wikitext to plain text and the links in it."""

from loader.wikitext.result import Scan
from loader.wikitext.scanner import SourceSpan, scan, scan_all, scan_mapped

__all__ = ["Scan", "SourceSpan", "scan", "scan_all", "scan_mapped"]

"""From wikitext to plain text and the links in it."""

from loader.wikitext.scanner import Scan, SourceSpan, scan, scan_all, scan_mapped

__all__ = ["Scan", "SourceSpan", "scan", "scan_all", "scan_mapped"]

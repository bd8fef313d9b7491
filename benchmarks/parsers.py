"""Parsers that give a dump's text and links on one core."""

import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import mwparserfromhell
import wikitextparser

from loader.dump import read_dump

SAMPLE_STEP = 50
"""The peers parse every 50th article. Their time is projected to the whole dump by the length of the wikitext."""


def _mwparserfromhell(wikitext: str) -> object:
    parsed = mwparserfromhell.parse(wikitext)
    return parsed.strip_code(), [str(link.title) for link in parsed.filter_wikilinks()]


def _wikitextparser(wikitext: str) -> object:
    parsed = wikitextparser.parse(wikitext)
    links = [link.title for link in parsed.wikilinks]
    with suppress(IndexError, AttributeError, TypeError):  # it fails on a few tables
        return parsed.plain_text(), links
    return "", links


PEERS: dict[str, Callable[[str], object]] = {"mwparserfromhell": _mwparserfromhell, "wikitextparser": _wikitextparser}


def peer_seconds(dump: Path) -> dict[str, float]:
    """What each peer would take for all the articles. Reading the XML is not counted against them."""
    sample, total = [], 0
    articles = (page.wikitext for page in read_dump(dump)[1] if page.namespace == 0 and page.redirect is None)
    for number, wikitext in enumerate(articles):
        total += len(wikitext)
        if number % SAMPLE_STEP == 0:
            sample.append(wikitext)
    seconds = {}
    for name, parse in PEERS.items():
        started = time.process_time()
        for wikitext in sample:
            parse(wikitext)
        seconds[name] = (time.process_time() - started) * total / sum(map(len, sample))
    return seconds

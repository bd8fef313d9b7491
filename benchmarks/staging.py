"""Time a dump's way to the staged tables, beside parsers that give text and links on one core.

Run as: python -m benchmarks.staging DUMP
"""

import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import mwparserfromhell
import psutil
import wikitextparser

from loader.dump import read_dump
from loader.staging import stage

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


@contextmanager
def peak_memory() -> Iterator[list[int]]:
    """Yield a list whose one item ends as the most bytes that this process and its children held at once."""
    peak, finished, this = [0], threading.Event(), psutil.Process()

    def watch() -> None:
        while not finished.wait(0.25):
            with suppress(psutil.NoSuchProcess):
                peak[0] = max(peak[0], sum(process.memory_info().rss for process in [this, *this.children()]))

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield peak
    finally:
        finished.set()
        watcher.join()


def main(dump: Path) -> None:
    with tempfile.TemporaryDirectory() as folder, peak_memory() as peak:
        started = time.perf_counter()
        staged = stage([dump], Path(folder))
        seconds = time.perf_counter() - started
    cpu = sum(psutil.Process().cpu_times()[:4])
    print(f"{staged.articles:,} articles, {staged.links:,} links; {cpu:.0f} s of CPU, {peak[0] / 1e6:.0f} MB at most")
    print(f"{'wikihop, all cores':40}{seconds:8.1f} s")
    for name, projected in peer_seconds(dump).items():
        print(f"{f'{name}, one core, from {1 / SAMPLE_STEP:.0%}':40}{projected:8.1f} s{projected / seconds:7.1f}×")


if __name__ == "__main__":
    main(Path(sys.argv[1]))

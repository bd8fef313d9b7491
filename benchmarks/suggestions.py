"""Time link suggestion on the loaded wiki, beside mwparserfromhell's parse of the same wikitext.

That parse is the first step of Wikimedia's "Add a link", so its time is a floor for that design.

Run as: python -m benchmarks.suggestions DUMP [--train]
DUMP is the file that was loaded. With --train, `train hypertext` is run and measured first.
"""

import argparse
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from itertools import islice
from pathlib import Path

import mwparserfromhell

from loader.dump import read_dump
from services.suggest import suggest_page
from services.suggest_draft import suggest_draft
from store.wiki import open_wiki

CLI = Path(__file__).resolve().parents[1] / "cli.py"
ARTICLE_BYTES = 10_000
ARTICLES = 100


def seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def command(*arguments: str, quiet: bool = True) -> tuple[float, float]:
    """The seconds and the peak gigabytes of a whole process."""
    began = time.perf_counter()
    process = subprocess.Popen([sys.executable, CLI, *arguments], stdout=subprocess.DEVNULL if quiet else None)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"`{' '.join(arguments)}` failed.")
    return time.perf_counter() - began, usage.ru_maxrss / (1e9 if sys.platform == "darwin" else 1e9 / 1024)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dump", type=Path)
    parser.add_argument("--train", action="store_true")
    arguments = parser.parse_args()
    if arguments.train:
        print(
            "train hypertext, with write-back: {:.0f} s, {:.1f} GB".format(*command("train", "hypertext", quiet=False))
        )

    pages = (page for page in read_dump(arguments.dump)[1] if page.namespace == 0)
    articles = list(islice((page for page in pages if 0.9 < len(page.wikitext) / ARTICLE_BYTES < 1.1), ARTICLES))
    if not articles:
        sys.exit("The dump has no article of about 10 KB.")
    long_draft = "\n\n".join(articles[at % len(articles)].wikitext for at in range(100))
    with open_wiki() as wiki:
        print(
            f"Loading the model and a first draft: {seconds(lambda: suggest_draft(wiki, articles[0].wikitext)):.2f} s"
        )
        stored = statistics.median(seconds(partial(suggest_page, wiki, page.title)) for page in articles)
        draft = statistics.median(seconds(partial(suggest_draft, wiki, page.wikitext)) for page in articles)
        long = min(seconds(lambda: suggest_draft(wiki, long_draft)) for _ in range(3))
    peer = statistics.median(seconds(partial(mwparserfromhell.parse, page.wikitext)) for page in articles)
    print(f"A stored 10 KB article, with its queries: median {stored * 1000:.1f} ms of {len(articles)}")
    print(f"A 10 KB draft: median {draft * 1000:.1f} ms, {draft / peer:.1f} times mwparserfromhell's parse alone")
    print(f"A 1 MB draft: {long:.2f} s, {long / draft:.0f} times the 10 KB one")
    print(
        "`suggest` as a whole process: {:.2f} s, {:.2f} GB".format(
            *min(command("suggest", articles[0].title) for _ in range(3))
        )
    )


if __name__ == "__main__":
    main()

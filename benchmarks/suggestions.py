"""Link suggestion with the model loaded, beside mwparserfromhell's parse of the same wikitext.

That parse is the first step of Wikimedia's "Add a link", so its time is a floor for that design.
"""

from itertools import cycle, islice
from pathlib import Path
from statistics import median

import mwparserfromhell

from benchmarks.report import report, seconds_of
from loader.dump import read_dump
from services.suggest import suggest_page
from services.suggest_draft import suggest_draft
from store.wiki import Wiki

ARTICLE_BYTES = 10_000
ARTICLES = 100


def run(wiki: Wiki, dump: Path) -> None:
    pages = (page for page in read_dump(dump)[1] if page.namespace == 0)
    articles = list(islice((page for page in pages if 0.9 < len(page.wikitext) / ARTICLE_BYTES < 1.1), ARTICLES))
    if not articles:
        return
    suggest_draft(wiki, articles[0].wikitext)  # loads the model
    stored = median(seconds_of(suggest_page, wiki, page.title) for page in articles)
    draft = median(seconds_of(suggest_draft, wiki, page.wikitext) for page in articles)
    parse = median(seconds_of(mwparserfromhell.parse, page.wikitext) for page in articles)
    long_draft = "\n\n".join(page.wikitext for page in islice(cycle(articles), 100))
    long = median(seconds_of(suggest_draft, wiki, long_draft) for _ in range(3))
    report("suggestions for a stored 10 KB article, median", stored)
    report("suggestions for a 10 KB draft, median", draft, {"mwparserfromhell's parse alone": parse})
    report("suggestions for a 1 MB draft", long, note=f"{long / draft:.0f} times the 10 KB one")

"""What is loaded and trained."""

from typing import Any

from typing_extensions import TypedDict

from store.wiki import Wiki


class Info(TypedDict):
    wiki: str
    language: str
    date: str | None
    source: str
    sample: bool
    has_anchors: bool
    articles: int
    redirects: int
    links: int
    categories: int
    models: dict[str, dict[str, Any]]
    database: str
    browser: str


def info(wiki: Wiki) -> Info:
    return Info(
        wiki=wiki.site.name,
        language=wiki.site.language,
        date=wiki.site.date,
        source=wiki.record.source,
        sample=wiki.record.sample,
        has_anchors=wiki.site.has_anchors,
        articles=wiki.counts.articles,
        redirects=wiki.counts.redirects,
        links=wiki.counts.links,
        categories=wiki.counts.categories,
        models=wiki.record.models,
        database=wiki.database.address.uri,
        browser=wiki.database.address.browser,
    )

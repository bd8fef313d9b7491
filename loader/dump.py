"""The wiki and the pages in a MediaWiki XML dump or export."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from lxml import etree

from core.errors import BadInput
from core.site import Site
from core.titles import TitleRules, nfc
from loader.streams import MAX_PAGE_BYTES, TOO_LARGE, read_xml

_FIRST_LINK = re.compile(r"\[\[([^][|\n]++)")
_REDIRECT = re.compile(r"\s*+#REDIRECT\s*+:?\s*+\[\[", re.IGNORECASE)


class DumpPage(NamedTuple):
    """A page at its newest revision."""

    title: str
    namespace: int
    revision: int
    timestamp: str
    wikitext: str
    redirect: str | None
    """Where a redirect leads, as written; None for any other page."""
    continued: bool = False
    """Whether this is only a part of a very long history, so that the same title comes next."""


def read_dump(path: Path, *, partial: bool = False) -> tuple[Site, Iterator[DumpPage]]:
    """The wiki, and its pages of every namespace, read as they are asked for. The site's date is not known yet."""
    batches = read_xml(path, partial)
    site = parse_site(next(batches), path)
    rules = TitleRules(site)
    return site, _whole_histories(page for batch in batches for page in parse_pages(batch, rules, path))


def _whole_histories(pages: Iterator[DumpPage]) -> Iterator[DumpPage]:
    for page in pages:
        newest = part = page
        while part.continued and (following := next(pages, None)):
            part = following
            newest = max(newest, part, key=lambda version: (version.timestamp, version.revision))
        yield newest._replace(continued=False) if newest.continued else newest


def parse_site(header: bytes, path: Path) -> Site:
    root = _parse(header + b"</mediawiki>", path)
    base = root.findtext("{*}siteinfo/{*}base") or ""
    namespaces = root.findall("{*}siteinfo/{*}namespaces/{*}namespace")
    main_case = next((name.get("case") for name in namespaces if name.get("key") == "0"), None)
    return Site(
        name=root.findtext("{*}siteinfo/{*}dbname") or _name_from(base) or root.findtext(".//{*}sitename") or "wiki",
        language=root.get("{http://www.w3.org/XML/1998/namespace}lang") or "en",
        article_url=_article_url(base),
        capitalises=(main_case or root.findtext("{*}siteinfo/{*}case")) != "case-sensitive",
        namespaces={name.text: _integer(name.get("key")) for name in namespaces if name.text},
    )


def _name_from(base: str) -> str | None:
    """Old schemas do not give the database's name, but a Wikipedia's follows from its address."""
    wikipedia = re.match(r"https?://([\w-]+)\.wikipedia\.org/", base)
    return wikipedia[1].replace("-", "_") + "wiki" if wikipedia else None


def _article_url(main_page: str) -> str | None:
    start = re.match(r"https?://[^/\s]++(?:/\S*?[?&]title=|/wiki/|\S*/)", main_page)
    return start[0] + "$1" if start else None


def parse_pages(batch: bytes, rules: TitleRules, path: Path) -> Iterator[DumpPage]:
    """The pages in a run of `<page>` elements."""
    for element in _parse(b"".join((b"<pages>", batch, b"</pages>")), path).iterchildren("page"):
        title, namespace, redirect, continued = "", None, None, False
        newest = ("", -1, "")
        for child in element:
            tag = child.tag
            if tag == "revision":
                revision = _revision(child, path)
                if revision[:2] >= newest[:2]:
                    newest = revision
            elif tag == "title":
                title = nfc(child.text or "").strip().replace("_", " ")
            elif tag == "ns":
                namespace = _integer(child.text)
            elif tag == "redirect":
                redirect = child.get("title", "")
            elif tag == "continued":
                continued = True
        timestamp, number, text = newest
        if not title:
            raise BadInput(f"{path} is corrupt: it has a page with no title.")
        if len(text) > MAX_PAGE_BYTES // 4 and len(text.encode()) > MAX_PAGE_BYTES:
            raise BadInput(f"{path}: the page {title} {TOO_LARGE}.")
        if redirect == "" or (redirect is None and _REDIRECT.match(text)):  # old schemas do not give the target
            redirect = link[1] if (link := _FIRST_LINK.search(text)) else ""
        namespace = rules.namespace_of(title) if namespace is None else namespace
        yield DumpPage(title, namespace, number, timestamp, text, redirect, continued)


def _revision(element: etree._Element, path: Path) -> tuple[str, int, str]:
    timestamp, number, text = "", 0, ""
    for child in element.iterchildren("text", "id", "timestamp"):
        tag = child.tag
        if tag == "text":
            text = child.text or ""
            if not text and (child.get("id") or child.get("location")) and _integer(child.get("bytes")):
                raise BadInput(f"{path} has no text: it is a stub dump. Use the one named pages-articles.")
        elif tag == "id":
            number = _integer(child.text)
        else:
            timestamp = child.text or ""
    return timestamp, number, text


def _integer(text: str | None) -> int:
    try:
        return int((text or "")[:18])
    except ValueError:
        return 0


def _parse(xml: bytes, path: Path) -> etree._Element:
    parser = etree.XMLParser(resolve_entities=False, huge_tree=True, remove_blank_text=True, remove_comments=True)
    try:
        return etree.fromstring(xml, parser)
    except etree.XMLSyntaxError as error:
        # Lines are counted from the start of the batch, so they would mislead.
        cause = re.sub(r",? line \d+(, column \d+)?", "", error.msg).strip()
        raise BadInput(f"{path} is corrupt: its XML is not well formed ({cause}).") from None

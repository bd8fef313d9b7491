"""Small MediaWiki dumps for tests."""

import re
from xml.sax.saxutils import escape, quoteattr

from core.corpus import Corpus
from core.graph import Graph
from core.tables import read_table

NAMESPACES = {0: "", 1: "Talk", 4: "Project", 6: "File", 10: "Template", 12: "Help", 14: "Category"}


def write_dump(path, pages, *, name="testwiki", language="en", case="first-letter", namespaces=NAMESPACES):
    """Write `pages`, a dict of title to wikitext. A text such as `#REDIRECT [[A]]`, in any language, redirects."""
    numbers = {prefix: number for number, prefix in namespaces.items()}
    listed = "".join(f'<namespace key="{number}">{prefix}</namespace>' for number, prefix in namespaces.items())
    parts = [
        f'<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" xml:lang="{language}">\n'
        f"<siteinfo><sitename>Test</sitename><dbname>{name}</dbname><base>https://wiki.example/wiki/Main_Page</base>"
        f"<case>{case}</case><namespaces>{listed}</namespaces></siteinfo>\n"
    ]
    for number, (title, text) in enumerate(pages.items(), 1):
        namespace = numbers.get(title.partition(":")[0], 0) if ":" in title else 0
        redirect = re.match(r"#[A-Z]+ \[\[([^]#]+)", text)
        marker = f"<redirect title={quoteattr(redirect[1])} />" if redirect else ""
        parts.append(
            f"<page><title>{escape(title)}</title><ns>{namespace}</ns><id>{number}</id>{marker}"
            f"<revision><id>{number}</id><timestamp>2024-05-01T00:00:00Z</timestamp>"
            f'<text xml:space="preserve">{escape(text)}</text></revision></page>\n'
        )
    path.write_text("".join(parts) + "</mediawiki>\n", encoding="utf-8")
    return path


def staged_corpus(staged):
    """The corpus that these tables give once loaded, for tests that need no database."""
    links, redirects, names, memberships = (
        read_table(staged.folder, name) for name in ("links", "redirects", "categories", "memberships")
    )
    name_of = dict(zip(*names.to_pydict().values(), strict=True))
    categories = [[] for _ in range(staged.articles)]
    for page, category in zip(*memberships.to_pydict().values(), strict=True):
        categories[page].append(name_of[category])
    return Corpus(
        site=staged.site,
        pages=read_table(staged.folder, "pages").sort_by("number"),
        graph=Graph.from_pairs(staged.articles, *(column.to_numpy() for column in links.columns)),
        redirects={row["title"]: row["target"] for row in redirects.to_pylist() if row["target"] >= 0},
        categories=[sorted(names) for names in categories],
    )

"""Small MediaWiki dumps for tests."""

import re
from xml.sax.saxutils import escape, quoteattr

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

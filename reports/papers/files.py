"""A report on disk: one HTML page that needs no other file, each table as CSV and each figure as PNG."""

from base64 import b64encode
from collections.abc import Iterable
from html import escape
from pathlib import Path

from core.spreadsheets import write_csv
from core.terminal import printable
from reports.papers.report import WIKIHOP, Chart, Report, Table

_STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; color: #1a1a1a; background: #fff; max-width: 76rem; margin: 2rem auto;
       padding: 0 1rem }
h2 { margin-top: 3rem; border-bottom: 2px solid #0072b2 }
h3 { margin: 2.2rem 0 .5rem }
p, li { max-width: 52rem }
img { max-width: min(100%, 60rem) }
.wide { overflow-x: auto }
table { border-collapse: collapse; font-size: .875rem; font-variant-numeric: tabular-nums }
th, td { padding: .3rem .55rem; border-bottom: 1px solid #ddd; text-align: left; vertical-align: top }
th { vertical-align: bottom; border-color: #1a1a1a }
.number { text-align: right }
td.number { white-space: nowrap }
.paper, .note { color: #555 }
.paper { font-style: italic }
.note { font-size: .9rem; margin: .4rem 0 }
tr.own { background: #e8f3fa }
tr.disagrees { background: #fdf1dc }
"""


def write_report(report: Report, folder: Path) -> Path:
    """The path of the HTML page. Every file's name starts with the report's, so two reports can share a folder."""
    for item in report.items:
        stem = f"{report.name}-{item.name}"
        if isinstance(item, Table):
            write_csv(folder / f"{stem}.csv", [column.key for column in item.columns], item.values())
        else:
            (folder / f"{stem}.png").write_bytes(item.png)
    page = folder / f"{report.name}.html"
    page.write_text(_page(report), encoding="utf-8")
    return page


def _page(report: Report) -> str:
    parts = [
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        _element("title", report.title),
        f"<style>{_STYLE}</style>",
        _element("h1", report.title),
        _element(
            "p",
            f"Reproduced by wikihop on {report.wiki}, with seed {report.seed}. Values in italics are the paper's; all "
            "others were measured in this run. Rows in blue are wikihop's own models.",
        ),
        "<nav><ul>",
        *(f'<li><a href="#part-{at}">{_text(part.title)}</a></li>' for at, part in enumerate(report.sections, 1)),
        "</ul></nav>",
        _element("h2", "Where our data or method differs"),
        f"<ul>{''.join(_element('li', difference) for difference in report.differences)}</ul>",
    ]
    for at, section in enumerate(report.sections, 1):
        parts.append(f'<h2 id="part-{at}">{_text(section.title)}</h2>')
        for item in section.items:
            parts += [_element("h3", item.title), _table(item) if isinstance(item, Table) else _image(item)]
            parts += [_element("p", note, ["note"]) for note in item.notes]
    return "\n".join([*parts, "</html>\n"])


def _table(table: Table) -> str:
    styles = [["number"] * bool(column.style) + ["paper"] * column.is_papers for column in table.columns]

    def cells(tag: str, texts: Iterable[str]) -> str:
        return "".join(_element(tag, text, style) for text, style in zip(texts, styles, strict=True))

    rows = []
    for row, texts in zip(table.rows, table.cells(), strict=True):
        mark = "own" if row.get("source") == WIKIHOP else "disagrees" if row.get("verdict") == "disagrees" else ""
        rows.append(f'<tr class="{mark}">{cells("td", texts)}</tr>\n')
    head = cells("th", (column.heading for column in table.columns))
    return f'<div class="wide"><table><thead><tr>{head}</tr></thead><tbody>\n{"".join(rows)}</tbody></table></div>'


def _image(chart: Chart) -> str:
    return f'<img alt="{_text(chart.title)}" src="data:image/png;base64,{b64encode(chart.png).decode()}">'


def _element(tag: str, text: str, classes: Iterable[str] = ()) -> str:
    attribute = f' class="{" ".join(classes)}"' if classes else ""
    return f"<{tag}{attribute}>{_text(text)}</{tag}>"


def _text(text: str) -> str:
    return escape(printable(text))

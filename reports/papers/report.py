"""What a report holds: tables that set the paper's values beside ours, figures, and notes on both."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

NOT_GIVEN = "not given"
PAPERS_METHOD, FUTURE_WORK, VARIANT = "paper's method", "paper's future work", "variant"
WIKIHOP, BASELINE = "wikihop", "baseline"

Row = dict[str, Any]


class Column(NamedTuple):
    key: str
    heading: str
    style: str = ""
    """A format specification. A column without one holds text."""

    @property
    def is_papers(self) -> bool:
        return self.key.startswith("paper_")


METHOD, SOURCE, N = Column("method", "Method"), Column("source", "From"), Column("n", "n", ",")


def beside_paper(key: str, heading: str, style: str) -> list[Column]:
    """The paper's value, shown as it was printed, and then ours."""
    return [
        Column(f"paper_{key}", f"{heading}, paper", style if style.endswith("%") else ",.10g"),
        Column(key, f"{heading}, ours", style),
    ]


def papers(values: Mapping[str, float | str]) -> Row:
    return {f"paper_{key}": value for key, value in values.items()}


@dataclass(frozen=True)
class Table:
    name: str
    title: str
    columns: Sequence[Column]
    rows: Sequence[Row]
    notes: Sequence[str] = ()

    def values(self) -> list[list[Any]]:
        return [
            [row.get(column.key, NOT_GIVEN if column.is_papers else None) for column in self.columns]
            for row in self.rows
        ]

    def cells(self) -> list[list[str]]:
        return [
            [
                "–" if value is None else value if isinstance(value, str) else format(value, column.style)
                for column, value in zip(self.columns, row, strict=True)
            ]
            for row in self.values()
        ]


@dataclass(frozen=True)
class Chart:
    name: str
    title: str
    png: bytes
    notes: Sequence[str] = ()


@dataclass(frozen=True)
class Section:
    title: str
    items: Sequence[Table | Chart]
    context: Mapping[str, Any] = field(default_factory=dict)
    """Fields that every line of its tables gets."""


def finding(claim: str, measured: str, holds: bool | None, n: int) -> Row:
    """One of the paper's claims, put to the test. `holds` is None where this wiki cannot tell."""
    verdict = "cannot tell" if holds is None else "agrees" if holds else "disagrees"
    return {"claim": claim, "measured": measured, "n": n, "verdict": verdict}


def findings_table(rows: Sequence[Row], *notes: str) -> Table:
    columns = [Column("claim", "The paper says"), Column("measured", "We measure"), N, Column("verdict", "Verdict")]
    return Table("findings", "Where we agree and disagree with the paper", columns, rows, notes)


@dataclass(frozen=True)
class Report:
    name: str
    title: str
    wiki: str
    seed: int
    differences: Sequence[str]
    """Where our data or method is not the paper's."""
    sections: Sequence[Section]

    @property
    def items(self) -> list[Table | Chart]:
        return [item for section in self.sections for item in section.items]

    def lines(self) -> Iterator[Row]:
        """An object for each row of each table. A value that the paper does not give is None."""
        for section in self.sections:
            for table in section.items:
                if isinstance(table, Table):
                    shared = {"table": table.name, **section.context}
                    for row in table.rows:
                        yield shared | {column.key: row.get(column.key) for column in table.columns}

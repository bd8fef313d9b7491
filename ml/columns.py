"""Tables of features, with an array for each column."""

import numpy as np
from numpy.typing import NDArray

Columns = dict[str, NDArray]
Marks = NDArray[np.bool_]
"""Which rows have some quality."""


def join(tables: list[Columns]) -> Columns:
    """The tables end to end. They are emptied on the way, so that the rows are never in memory twice."""
    return {name: np.concatenate([table.pop(name) for table in tables]) for name in list(tables[0])}


def compact(columns: Columns) -> Columns:
    return {name: np.array(values, np.float32 if values.itemsize > 2 else None) for name, values in columns.items()}


def pick(columns: Columns, rows: NDArray) -> Columns:
    return {name: values[rows] for name, values in columns.items()}

"""Nested dataclasses of arrays in a folder, as JSON and .npy files: nothing in it is code, or tied to a library."""

import json
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import Any, TypeVar, get_type_hints

import numpy as np

T = TypeVar("T")
_VALUES = "values.json"


def save_arrays(model: Any, folder: Path) -> None:
    values = {}

    def save(value: Any, name: str) -> None:
        if is_dataclass(value):
            for field in fields(value):
                save(getattr(value, field.name), f"{name}.{field.name}")
        elif isinstance(value, np.ndarray):
            np.save(folder / f"{name}.npy", value, allow_pickle=False)
        else:
            values[name] = value

    save(model, "model")
    (folder / _VALUES).write_text(json.dumps(values), encoding="utf-8")


def load_arrays(kind: type[T], folder: Path) -> T:
    """The arrays are mapped, so only the parts that are used are ever read."""
    values = json.loads((folder / _VALUES).read_text(encoding="utf-8"))

    def load(kind: Any, name: str) -> Any:
        if isinstance(kind, type) and is_dataclass(kind):
            return kind(**{field: load(hint, f"{name}.{field}") for field, hint in get_type_hints(kind).items()})
        return values[name] if name in values else np.asarray(np.load(folder / f"{name}.npy", mmap_mode="r"))

    return load(kind, "model")

"""Where things are kept: a workspace for each wiki, and one cache for downloads."""

import json
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import platformdirs


@dataclass(frozen=True)
class Workspace:
    home: Path
    follows_environment: bool = True
    """Whether NEO4J_URI applies to it."""

    @classmethod
    def current(cls) -> "Workspace":
        chosen = os.environ.get("WIKIHOP_HOME")
        return cls(Path(chosen).expanduser().resolve()) if chosen else cls.default()

    @classmethod
    def default(cls) -> "Workspace":
        return cls(platformdirs.user_data_path("wikihop", appauthor=False).resolve())

    @property
    def server(self) -> Path:
        return self.home / "wikihop-server"

    @property
    def staging(self) -> Path:
        return self.home / "wikihop-staging"

    @property
    def models(self) -> Path:
        return self.home / "wikihop-models"

    @property
    def snapshots(self) -> Path:
        return self.home / "wikihop-snapshots"

    @property
    def never_suggest(self) -> Path:
        return self.home / "never-suggest.txt"

    def file(self, name: str) -> Path:
        self.home.mkdir(parents=True, exist_ok=True)
        return self.home / name


def cache_folder(name: str) -> Path:
    folder = platformdirs.user_cache_path("wikihop", appauthor=False) / name
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def write_private_json(path: Path, value: Any) -> None:
    """Replace the file in one step with one that only the user can read."""
    draft = path.with_suffix(f".{os.getpid()}.part")
    with open(draft, "w", encoding="utf-8", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        json.dump(value, file)
    draft.replace(path)

"""NLTK's English stop words and tagger, from wherever NLTK finds them, or else fetched once into the cache."""

import tempfile
import zipfile
from collections.abc import Mapping
from pathlib import Path

import nltk
import numpy as np
from filelock import FileLock
from nltk.corpus.reader import WordListCorpusReader
from nltk.data import PathPointer
from nltk.tag import PerceptronTagger

from core.errors import NotReady, WikihopError
from core.workspace import cache_folder
from loader.download import fetch

PACKAGES = "https://raw.githubusercontent.com/nltk/nltk_data/gh-pages/packages"


def stop_words() -> list[str]:
    return WordListCorpusReader(_package("corpora", "stopwords"), ["english"], encoding="utf-8").words()


def tagger() -> PerceptronTagger:
    _package("taggers", "averaged_perceptron_tagger_eng")
    english = PerceptronTagger()
    english.model = _WeightMatrix(english.model.weights, english.classes)
    return english


class _WeightMatrix:
    """The tagger's own weights as rows of a matrix. The tags are the same, and come several times sooner."""

    def __init__(self, weights: Mapping[str, Mapping[str, float]], tags: set[str]) -> None:
        self._tags = sorted(tags, reverse=True)  # NLTK gives a tie to the last in the alphabet
        self._rows = {feature: row for row, feature in enumerate(weights)}
        self._matrix = np.zeros((len(weights), len(tags)))
        columns = {tag: column for column, tag in enumerate(self._tags)}
        for row, votes in zip(self._matrix, weights.values(), strict=True):
            for tag, weight in votes.items():
                row[columns[tag]] = weight

    def predict(self, features: Mapping[str, int], _confidence: bool) -> tuple[str, None]:
        rows = [row for row in map(self._rows.get, features) if row is not None]
        return self._tags[np.add.reduce(self._matrix.take(rows, 0)).argmax()], None


def _package(kind: str, package: str) -> PathPointer:
    cache = cache_folder("nltk_data")
    if str(cache) not in nltk.data.path:
        nltk.data.path.append(str(cache))
    with FileLock(cache / "lock"):
        try:
            return nltk.data.find(f"{kind}/{package}/")
        except LookupError:
            _download(cache, kind, package)
            return nltk.data.find(f"{kind}/{package}/")


def _download(cache: Path, kind: str, package: str) -> None:
    (cache / kind).mkdir(exist_ok=True)
    try:
        # The package appears in one step, so an interrupted download is never taken for a whole one.
        with tempfile.TemporaryDirectory(dir=cache) as draft:
            with zipfile.ZipFile(fetch(f"{PACKAGES}/{kind}/{package}.zip", Path(draft, "package.zip"))) as archive:
                archive.extractall(draft)
            Path(draft, package).rename(cache / kind / package)
    except (WikihopError, zipfile.BadZipFile, FileNotFoundError) as error:
        raise NotReady(
            f"NLTK's {package} is not installed and could not be downloaded. Connect to the internet and run this "
            f"again, or set NLTK_DATA to a folder that holds {kind}/{package}."
        ) from error

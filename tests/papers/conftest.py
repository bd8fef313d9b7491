from unittest.mock import patch

import nltk
import pytest

from loader.staging import stage
from tests.dumps import staged_corpus, write_dump


@pytest.fixture
def no_nltk_data(tmp_path):
    """NLTK finds nothing, the cache is empty, and a download would fail at once."""
    (tmp_path / "cache").mkdir()
    with (
        patch.object(nltk.data, "path", []),
        patch("ml.nltk_data.cache_folder", return_value=tmp_path / "cache"),
        patch("ml.nltk_data.PACKAGES", "no-address"),
    ):
        yield


@pytest.fixture
def nltk_data(shared, no_nltk_data):
    nltk.data.path.append(str(shared / "nltk_data"))


@pytest.fixture
def corpus_of(tmp_path):
    def build(pages):
        (tmp_path / "staged").mkdir()
        return staged_corpus(stage([write_dump(tmp_path / "wiki.xml", pages)], tmp_path / "staged"))

    return build

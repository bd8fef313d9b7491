import threading
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from unittest.mock import patch

import pytest
import Stemmer
from nltk.stem import PorterStemmer

from core.errors import NotReady
from ml import nltk_data
from tests.harness import SAMPLE


@pytest.fixture
def served(tmp_path, no_nltk_data):
    """Where a server on loopback looks for the stop words."""
    (tmp_path / "served" / "corpora").mkdir(parents=True)
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "served")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        with patch.object(nltk_data, "PACKAGES", f"http://127.0.0.1:{server.server_port}"):
            yield tmp_path / "served" / "corpora" / "stopwords.zip"
        server.shutdown()


def publish(path):
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("stopwords/english", "the\nof\n")


def test_a_package_is_fetched_once(served):
    publish(served)
    assert nltk_data.stop_words() == ["the", "of"]
    served.unlink()
    assert nltk_data.stop_words() == ["the", "of"]


@pytest.mark.parametrize("content", [None, b"<html>Please log in</html>"])
def test_a_failed_download_says_what_to_do_and_can_be_tried_again(served, content):
    if content:
        served.write_bytes(content)
    with pytest.raises(NotReady, match="set NLTK_DATA to a folder that holds corpora/stopwords"):
        nltk_data.stop_words()
    publish(served)
    assert nltk_data.stop_words() == ["the", "of"]


def test_a_package_that_nltk_left_zipped_is_used(no_nltk_data, tmp_path):
    (tmp_path / "cache" / "corpora").mkdir()
    publish(tmp_path / "cache" / "corpora" / "stopwords.zip")
    assert nltk_data.stop_words() == ["the", "of"]


def test_the_porter_stems_are_nltks():
    words = sorted({word for word in SAMPLE.read_text(encoding="utf-8").lower().split() if word.isalpha()})
    theirs = PorterStemmer(PorterStemmer.ORIGINAL_ALGORITHM)
    assert Stemmer.Stemmer("porter").stemWords(words) == [theirs.stem(word) for word in words]

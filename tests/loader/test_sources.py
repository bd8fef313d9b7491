import hashlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from core.errors import BadInput, NotReady
from loader import download, wikimedia
from loader.sources import locate

OLD, NEW = b"old dump " * 40_000, b"NEW DUMP " * 40_000
LATEST = "/furwiki/latest/furwiki-latest-pages-articles-multistream.xml.bz2"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        server.seen.append((self.path, self.headers))
        fault = server.faults.pop(0) if server.faults and "bz2" in self.path else None
        body, headers, status = server.files.get(self.path), {}, 200
        if callable(fault):
            fault()
        if body is None or fault == "busy":
            body, status, headers = b"", 429 if fault else 404, {"Retry-After": "7"}
        else:
            tag = headers["ETag"] = f'"{hashlib.sha1(body).hexdigest()}"'
            if self.headers["If-None-Match"] == tag:
                body, status = b"", 304
            elif self.headers["Range"] and (self.headers["If-Range"] == tag or server.ignores_if_range):
                start = int(self.headers["Range"].removeprefix("bytes=").rstrip("-"))
                headers["Content-Range"] = f"bytes {start}-{len(body) - 1}/{len(body)}"
                body, status = body[start:], 206 if start < len(body) else 416
        self.send_response(status)
        for name, value in (headers | {"Content-Length": str(len(body))}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body[: len(body) // 2] if fault else body)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(tmp_path, tmp_path_factory, monkeypatch):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.files, server.faults, server.seen, server.pauses, server.ignores_if_range = {}, [], [], [], False
    server.url = f"http://127.0.0.1:{server.server_port}"
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    monkeypatch.setenv("WIKIHOP_DUMPS_URL", server.url)
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    monkeypatch.setattr(download, "sleep", server.pauses.append)
    for module in (download, wikimedia):
        monkeypatch.setattr(module, "cache_folder", lambda _: tmp_path)
    monkeypatch.chdir(tmp_path_factory.mktemp("elsewhere"))
    yield server
    server.shutdown()
    server.server_close()


def publish(server, body, date):
    name = f"furwiki-{date}-pages-articles-multistream.xml.bz2"
    server.files["/furwiki/latest/furwiki-latest-sha1sums.txt"] = f"{hashlib.sha1(body).hexdigest()}  {name}\n".encode()
    server.files[f"/furwiki/{date}/{name}"] = server.files[LATEST] = body


def contents(*sources):
    return [path.read_bytes() for path in locate(sources)]


def dump_requests(server):
    return [headers for path, headers in server.seen if path.endswith("bz2")]


def test_a_wiki_is_downloaded_politely_resumed_and_cached(server):
    publish(server, OLD, "20240101")
    server.faults += ["busy", "drop"]
    assert contents("furwiki") == contents("furwiki") == [OLD]
    assert [bool(headers["Range"]) for headers in dump_requests(server)] == [False, False, True]
    assert server.pauses[0] == 7
    assert all(headers["User-Agent"].startswith("wikihop/") for _, headers in server.seen)


def test_a_newer_dump_replaces_the_cached_one(server):
    publish(server, OLD, "20240101")
    (old,) = locate(["furwiki"])
    (mine := old.with_name("furwiki-notes.txt")).touch()
    publish(server, NEW, "20240201")
    assert contents("furwiki") == [NEW]
    assert (old.exists(), mine.exists()) == (False, True)


@pytest.mark.parametrize("ignores_if_range", [False, True])
def test_two_versions_are_never_joined(server, ignores_if_range):
    server.files[LATEST], server.ignores_if_range = OLD, ignores_if_range
    server.faults.append(lambda: server.files.update({LATEST: NEW}))
    assert contents("furwiki") == [NEW]


def test_a_url_is_fetched_again_only_when_it_changes(server):
    server.files["/a.xml.bz2"] = OLD
    assert contents(f"{server.url}/a.xml.bz2") == contents(f"{server.url}/a.xml.bz2") == [OLD]
    assert dump_requests(server)[1]["If-None-Match"]
    server.files["/a.xml.bz2"] = NEW
    assert contents(f"{server.url}/a.xml.bz2") == [NEW]


def test_shards_come_from_the_newest_complete_month(server):
    root = "/other/mediawiki_content_current/furwiki"
    server.files[f"{root}/"] = b'<a href="2024-01-01/">2024-01-01/</a> <a href="2024-02-01/">2024-02-01/</a>'
    shards = {"furwiki-2024-01-01-p1p9.xml.bz2": OLD, "furwiki-2024-01-01-p10p20.xml.bz2": NEW}
    sums = "".join(f"{hashlib.sha256(body).hexdigest()}  {name}\n" for name, body in shards.items())
    for name, body in (shards | {"SHA256SUMS": sums.encode()}).items():
        server.files[f"{root}/2024-01-01/xml/bzip2/{name}"] = body
    assert contents("furwiki") == [OLD, NEW]


def test_a_wrong_checksum_keeps_nothing(server, tmp_path):
    publish(server, OLD, "20240101")
    server.files = {path: NEW if body == OLD else body for path, body in server.files.items()}
    with pytest.raises(BadInput, match="checksum"):
        locate(["furwiki"])
    assert not [*tmp_path.rglob("*.bz2"), *tmp_path.rglob("*.part")]


def test_failures_are_named_and_show_no_secret(server):
    with pytest.raises(BadInput, match="no dump of a wiki with that name"):
        locate(["dewiki"])
    server.faults += ["busy"] * 9
    with pytest.raises(NotReady, match="429") as raised:
        locate([server.url.replace("//", "//ada:secret@") + "/a.bz2?key=secret"])
    assert "secret" not in str(raised.value)
    assert server.pauses == [7, 7, 15, 30, 60]


@pytest.mark.parametrize("source", ["dump.xm", "dumps", "mywiki", "simplewiki.xml", "data/simplewiki", ""])
def test_a_mistyped_file_is_never_downloaded(server, source):
    Path("mywiki.xml.gz").touch()
    with pytest.raises(BadInput, match=r"no such file|empty"):
        locate(["furwiki", source])
    assert not server.seen


def test_a_folder_gives_its_shards_in_order(tmp_path):
    with pytest.raises(BadInput, match="holds no dump"):
        locate([str(tmp_path)])
    shards = ["w-articles2.xml-p5p9.bz2", "w-articles10.xml-p10p20.bz2", "x.xml"]
    for name in [*shards, "SHA256SUMS", "w-index.txt.bz2", "._x.xml", "y.xml.bz2.part"]:
        (tmp_path / name).touch()
    assert [path.name for path in locate([str(tmp_path), str(tmp_path / "x.xml")])] == shards


@pytest.mark.parametrize("source", ["ftp://me:s3cret@127.0.0.1/d.xml", "http://me:s3cret[@127.0.0.1/d.xml"])
def test_a_refused_address_shows_no_password(source):
    with pytest.raises(BadInput) as refusal:
        locate([source])
    assert "s3cret" not in str(refusal.value)


def test_a_download_interrupted_while_it_was_checked_is_not_repeated(server, tmp_path):
    server.files["/dump.bz2"] = OLD
    arguments = (f"{server.url}/dump.bz2", tmp_path / "dump", ("sha1", hashlib.sha1(OLD).hexdigest()))
    download.fetch(*arguments).rename(tmp_path / "dump.part")
    assert download.fetch(*arguments).read_bytes() == OLD
    assert [headers["Range"] for headers in dump_requests(server)] == [None, f"bytes={len(OLD)}-"]

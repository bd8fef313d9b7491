import bz2
import gzip
import lzma
import re
import unicodedata

import pytest

from core.errors import BadInput
from core.pages import Origin
from core.tables import SCHEMAS, read_table
from loader import resolving, staging, streams
from loader.dump import read_dump
from loader.staging import stage
from tests.dumps import staged_corpus, write_dump

PAGES = {
    "Start": "[[Star Trek: Voyager]] [[red dwarf]] [[Red Dwarf]] [[Red Meat]] [[émile]] [[Double]] [[Loop]] [[Dead]] "
    "[[Away]] [[Start]] [[Nowhere]] [[Help:Links]] {{a|[[Émile]]}} [[Category:Games]]",
    **{title: f"{title} [[Category:Stars]]" for title in ("Star Trek: Voyager", "Red dwarf", "Red Dwarf", "Red meat")},
    "Émile": "[[Start]] {{disambig}}",
    "Red Meat": "#REDIRECT [[Red Dwarf]]",
    "Double": "#REDIRECT [[Red Meat]]",
    "Loop": "#REDIRECT [[Pool]]",
    "Pool": "#REDIRECT [[Loop]]",
    "Dead": "#REDIRECT [[Nowhere]]",
    "Away": "#REDIRECT [[Help:Links]]",
    "Help:Links": "[[Start]]",
    "Talk:Start": "[[Start]]",
}
COMPRESSORS = {
    "plain": bytes,
    "gz": gzip.compress,
    "xz": lzma.compress,
    "bz2": bz2.compress,
    "multistream": lambda xml: b"".join(bz2.compress(xml[at : at + 500]) for at in range(0, len(xml), 500)),
}


@pytest.fixture
def staged(tmp_path_factory):
    return lambda *paths, **options: stage(paths, tmp_path_factory.mktemp("staged"), **options)


@pytest.fixture
def dump(tmp_path):
    return write_dump(tmp_path / "dump.xml", PAGES)


def tables(staged):
    return {name: read_table(staged.folder, name).to_pylist() for name in SCHEMAS}


def revision(number, day, text):
    return f"<revision><id>{number}</id><timestamp>2024-01-{day}T00:00:00Z</timestamp><text>{text}</text></revision>"


def export(path, *pages):
    path.write_text(f"<mediawiki>{''.join(f'<page>{page}</page>' for page in pages)}</mediawiki>", encoding="utf-8")
    return path


def test_the_graph(dump, staged):
    result = staged(dump)
    corpus, rows = staged_corpus(result), tables(result)
    assert (result.articles, result.redirects, result.links) == (6, 6, 5)
    assert result.skipped == {"Help": 1, "Talk": 1}
    assert (result.site.name, result.site.date) == ("testwiki", "2024-05-01")
    assert result.site.url_of("Red meat") == "https://wiki.example/wiki/Red_meat"
    assert [link.target for link in corpus.page(0).links] == [
        *("Star Trek: Voyager", "Red dwarf", "Red Dwarf", "Red Dwarf", "Émile", "Red Dwarf"),
        *("Loop", "Dead", "Away", "Start", "Nowhere", "Émile"),
    ]
    assert [tuple(row.values()) for row in rows["links"]] == [
        *[(0, target, Origin.PROSE) for target in (1, 2, 3)],
        (0, 5, Origin.PROSE | Origin.TEMPLATE),
        (5, 0, Origin.PROSE),
    ]
    assert [row["target"] for row in rows["redirects"]] == [3, 3, -1, -1, -1, -1]
    assert [(row["links_in"], row["links_out"]) for row in rows["pages"]] == [(1, 4), *[(1, 0)] * 3, (0, 0), (1, 1)]
    assert corpus.categories == [["Games"], *[["Stars"]] * 4, []]
    assert corpus.page(5).kind == "disambiguation"
    assert {path.suffix for path in result.folder.iterdir()} == {".parquet"}


def test_another_namespace_can_be_added(dump, staged):
    result = staged(dump, namespaces=["help"])
    assert (result.articles, result.links, result.skipped) == (7, 7, {"Talk": 1})
    assert staged_corpus(result).redirects["Away"] == 6
    with pytest.raises(BadInput, match=r"no namespace Hlep\. It has: Talk"):
        staged(dump, namespaces=["Hlep"])


def test_a_long_chain_of_redirects_and_odd_titles(tmp_path, staged):
    titles = ['a "b" \\ `c` $d 😀', "NaN", "null", "1984"]
    pages = dict.fromkeys(titles, "[[R0]]") | {f"R{n}": f"#REDIRECT [[R{n + 1}]]" for n in range(40)} | {"R40": ""}
    corpus = staged_corpus(staged(write_dump(tmp_path / "a.xml", pages, case="case-sensitive")))
    assert corpus.titles == [*titles, "R40"]
    assert set(corpus.redirects.values()) == {4}
    assert not corpus.site.capitalises


SAVED = COMPRESSORS | {
    "utf-16": lambda xml: xml.decode().encode("utf-16"),
    "windows": lambda xml: b'\xef\xbb\xbf<?xml version="1.0"?>\r\n' + xml.replace(b"\n", b"\r\n\r\n"),
    "decomposed": lambda xml: unicodedata.normalize("NFD", xml.decode()).encode(),
    "old schema": lambda xml: re.sub(rb"<ns>\d+</ns>|(?<=<redirect) title=\"[^\"]*\"", b"", xml),
}


@pytest.mark.parametrize("form", SAVED)
def test_every_form_of_a_dump_gives_the_same_tables(form, dump, tmp_path, staged):
    (tmp_path / "other").write_bytes(SAVED[form](dump.read_bytes()))
    assert tables(staged(tmp_path / "other")) == tables(staged(dump))


def test_workers_and_small_batches_give_the_same_tables(dump, staged, monkeypatch):
    expected = tables(staged(dump))
    monkeypatch.setattr(staging, "SMALL_BYTES", 0)
    monkeypatch.setattr(streams, "BATCH_BYTES", 100)
    monkeypatch.setattr(resolving, "MIN_LOOKUPS", 1)
    monkeypatch.setattr(resolving, "ROWS_A_PART", 2)
    assert tables(staged(dump)) == expected
    dump.write_bytes(dump.read_bytes().replace(b"{{disambig}}", b"<b"))
    with pytest.raises(BadInput, match=r"dump\.xml is corrupt"):
        staged(dump)


def test_the_newest_revision_wins(tmp_path, staged):
    history = f"<title>A</title>{revision(1, 11, 'old')}{revision(3, 13, 'new')}{revision(2, 12, 'older')}"
    first = export(tmp_path / "1.xml", history, f"<title>B</title>{revision(4, 11, 'was an article')}")
    second = export(
        tmp_path / "2.xml",
        f"<title>A</title>{revision(2, 12, 'older')}",
        f"<title>B</title><redirect/>{revision(5, 14, '#WEITERLEITUNG [[a#b]]')}",
    )
    for order in ((first, second), (second, first)):
        corpus = staged_corpus(staged(*order))
        assert (corpus.pages["text"].to_pylist(), corpus.redirects) == (["new"], {"B": 0})


def test_a_history_far_larger_than_a_batch(tmp_path, staged):
    revisions = "".join(revision(n, 12 if n == 7 else 11, f"Version {n}<!--{'x' * 10**6}-->") for n in range(70))
    path = export(tmp_path / "history.xml", f"<title>A</title>{revisions}")
    assert max(map(len, streams.read_xml(path))) < 2 * streams.MAX_PAGE_BYTES
    assert [(page.title, page.wikitext) for page in read_dump(path)[1]] == [("A", "Version 7")]


@pytest.mark.parametrize("form", COMPRESSORS)
def test_a_cut_off_file_needs_partial(form, tmp_path, staged):
    pages = {f"Page {n}": " ".join(str(n * k) for k in range(60)) for n in range(400 if form != "bz2" else 4000)}
    whole = COMPRESSORS[form](write_dump(tmp_path / "whole.xml", pages).read_bytes())
    (cut := tmp_path / "cut").write_bytes(whole[: len(whole) * 9 // 10])
    with pytest.raises(BadInput, match=r"cut is cut off.*--partial"):
        staged(cut)
    assert len(pages) // 3 < staged(cut, partial=True).articles < len(pages)


def damaged(data):
    return data[:-40] + bytes(byte ^ 255 for byte in data[-40:-36]) + data[-36:]


BAD = {
    "is empty": lambda xml: b"",
    "is an HTML page": lambda xml: b"<!DOCTYPE html>\n<html><body>403</body></html>",
    "is a SQL dump": lambda xml: gzip.compress(b"-- MySQL dump 10.19\nINSERT INTO `page` VALUES (1);"),
    "has a DTD": lambda xml: b'<?xml version="1.0"?><!DOCTYPE m [<!ENTITY a "b">]>' + xml,
    "is not a MediaWiki": lambda xml: b"<feed><page/></feed>",
    "is a 7z archive": lambda xml: b"7z\xbc\xaf\x27\x1c",
    "is cut off before": lambda xml: xml[:200],
    "is corrupt.*Entity 'a'": lambda xml: xml.replace(b"{{disambig}}", b"&a;"),
    "is corrupt: its XML": lambda xml: xml.replace(b"{{disambig}}", b"\xff"),
    "is corrupt.*not closed": lambda xml: xml.replace(b"</page>\n</mediawiki>", b"</mediawiki>"),
    "is corrupt.*no title": lambda xml: xml.replace(b"<title>Start</title>", b""),
    r"is corrupt \(": lambda xml: damaged(lzma.compress(xml)),
    "is (corrupt|cut off)": lambda xml: damaged(bz2.compress(xml)),
    "has no articles.$": lambda xml: b"<mediawiki></mediawiki>",
    "has no articles.*Talk.*--namespace": lambda xml: xml.replace(b"<ns>0</ns>", b"<ns>1</ns>"),
    "has no text.*stub": lambda xml: re.sub(rb"<text.*?</text>", b'<text bytes="9" id="1" />', xml),
    "Émile is above the limit": lambda xml: xml.replace(b"{{disambig}}", b"x" * (streams.MAX_PAGE_BYTES + 1)),
    "page that is above the limit": lambda xml: xml[: xml.index(b"{{disambig}}")] + b"x" * streams.MAX_XML_BYTES,
}


@pytest.mark.parametrize("cause", BAD)
def test_bad_input_names_the_file_and_the_cause(cause, dump, staged, monkeypatch):
    monkeypatch.setattr(staging, "SMALL_BYTES", 1 << 30)
    dump.write_bytes(BAD[cause](dump.read_bytes()))
    with pytest.raises(BadInput, match=rf"dump\.xml.*{cause}"):
        staged(dump)


def test_two_wikis_are_not_mixed(dump, tmp_path, staged):
    with pytest.raises(BadInput, match=r"from testwiki but .* from otherwiki"):
        staged(dump, write_dump(tmp_path / "b.xml", PAGES, name="otherwiki"))

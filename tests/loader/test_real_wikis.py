import re
import tarfile
from collections import Counter
from itertools import islice

import mwparserfromhell
import pytest
from mwparserfromhell.nodes import Heading, Tag, Wikilink

from core.errors import BadInput
from core.titles import TitleRules
from loader.dump import read_dump
from loader.sources import locate
from loader.staging import stage
from loader.wikispeedia import BACK, read_games
from loader.wikitext import scan
from tests.dumps import staged_corpus


@pytest.mark.parametrize(
    ("pattern", "wiki", "articles", "redirects"),
    [
        ("dumps/furwiki*", "furwiki", 3298, 653),
        ("dumps/chesswiki*", "chesswiki", 3353, 0),
        ("excerpts/bgwiki*", "bgwiki", 1, 0),
        ("excerpts/enwiki-latest*", "enwiki", 106, 99),
        ("excerpts/enwiki-table*", "wiki", 5, 0),
        ("excerpts/frwiki*", "frwiki", 2, 0),
        ("excerpts/itwiki*", "itwiki", 608, 64),
        ("excerpts/jawiki*", "jawiki", 204, 19),
        ("excerpts/jsonpedia*", "enwiki", 10, 64),
        ("excerpts/simplewiki*", "simplewiki", 6, 0),
    ],
)
def test_real_dumps(pattern, wiki, articles, redirects, shared, tmp_path):
    (path,) = shared.glob(pattern)
    staged = stage([path], tmp_path, partial="cut-off" in path.name)
    assert (staged.site.name, staged.articles, staged.redirects) == (wiki, articles, redirects)
    corpus = staged_corpus(staged)
    for page in map(corpus.page, range(0, articles, 5)):
        assert all(page.text.startswith(link.anchor, link.start) for link in page.links if link.start >= 0)


def test_wikispeedia(shared, tmp_path):
    staged = stage(locate([str(shared / "wikispeedia")]), tmp_path)
    assert (staged.articles, staged.links, staged.site.has_anchors) == (4604, 119_772, False)
    corpus = staged_corpus(staged)
    aircraft = corpus.page(corpus.titles.index("Aircraft"))
    assert aircraft.text.startswith("An aircraft is any vehicle")
    assert aircraft.text.startswith("Categories and classification\n", aircraft.heading_starts[0])
    assert "or aerodynes, include autogyros, helicopters and gyrocopters" in aircraft.text
    assert not re.search("Retrieved from|Enlarge|Schools Wikipedia", aircraft.text)
    assert aircraft.links[0][1:] == ("", -1, "", "")
    assert "Áedán mac Gabráin" in corpus.titles


def test_wikispeedia_games_from_unpacked_files(shared, tmp_path):
    with tarfile.open(shared / "wikispeedia/wikispeedia_paths-and-graph.tar.gz") as archive:
        archive.extractall(tmp_path, filter="data")
    games = read_games(tmp_path)
    assert Counter(game.won for game in games) == {True: 28_718, False: 24_875}
    assert games[1] == ("10th century", "11th century", ["10th century", "11th century"], True, 6)
    assert games[28_718] == ("Obi-Wan Kenobi", "Microsoft", ["Obi-Wan Kenobi"], False, 1804)
    assert any(BACK in game.moves for game in games)
    with pytest.raises(BadInput, match="lacks wikispeedia_articles_plaintext"):
        stage(locate([str(tmp_path)]), tmp_path)


def oracle_links(code):
    """The links that mwparserfromhell finds outside templates, tables, references and captions."""
    for node in code.nodes:
        if isinstance(node, Wikilink):
            yield str(node.title)
        elif isinstance(node, Heading):
            yield from oracle_links(node.title)
        elif isinstance(node, Tag) and str(node.tag).lower() not in (
            "ref",
            "references",
            "table",
            "gallery",
            "imagemap",
        ):
            yield from oracle_links(node.contents)


def disagreements(path, step):
    """The count of prose links that both find, and those that only we and only mwparserfromhell find."""
    site, pages = read_dump(path)
    rules, agreed, ours_only, theirs_only = TitleRules(site), 0, [], []
    for page in islice((page for page in pages if page.redirect is None), 0, None, step):
        ours = Counter(link.target for link in scan(page.wikitext, rules).occurrences if link.start >= 0)
        parsed = mwparserfromhell.parse(page.wikitext, skip_style_tags=True)
        theirs = Counter(filter(None, map(rules.article, oracle_links(parsed))))
        agreed += (ours & theirs).total()
        ours_only += [(page.title, target) for target in (ours - theirs).elements()]
        theirs_only += [(page.title, target) for target in (theirs - ours).elements()]
    return agreed, ours_only, theirs_only


def test_prose_links_agree_with_mwparserfromhell(shared):
    agreed, ours_only, theirs_only = disagreements(shared / "dumps/enwiki-2016-sample.xml.bz2", step=10)
    assert agreed > 20_000
    assert agreed / (agreed + len(ours_only) + len(theirs_only)) >= 0.995

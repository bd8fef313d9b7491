import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.site import Site
from core.titles import MAX_TITLE_BYTES, Meaning, Target, TitleRules
from loader.kinds import kind_of

RULES = TitleRules(Site("enwiki", article_url="https://en.wikipedia.org/wiki/$1", namespaces={"Wikipedia": 4}))


@pytest.mark.parametrize(
    ("written", "title"),
    [
        ("Star Trek: Voyager", "Star Trek: Voyager"),
        ("red Dwarf", "Red Dwarf"),
        ("e\u0301mile", "Émile"),
        (" :new__york\u00a0 city#Parks ", "New york city"),
        ("a  b", "A b"),
        ("Caf%C3%A9 &amp; bar&notin", "Café & bar&notin"),
        ("ßeta", "ßeta"),
        ("თბილისი", "თბილისი"),
        ("en:Paris", "Paris"),
        ("é" * 127, "É" + "é" * 126),
        *[(written, None) for written in ("é" * 128, "a<b", "../x", "http://x.org", "%2541", "#Top", "", "::A")],
        *[(written, None) for written in ("FR : Paris", "wikt:cat", "user_talk:Ada", "WP:NPOV", "wikipedia:About")],
    ],
)
def test_the_article_that_a_link_means(written, title):
    assert RULES.article(written) == title


def test_categories_files_and_translations():
    assert RULES.target("category : big_cats") == Target(Meaning.CATEGORY, "Big cats")
    meanings = [
        RULES.target(written).meaning for written in ("image:A.png", "Immagine:A.png", "de:A", ":de:A", ":File:A")
    ]
    assert meanings == [Meaning.FILE, Meaning.FILE, Meaning.TRANSLATION, Meaning.ELSEWHERE, Meaning.ELSEWHERE]


def test_the_wiki_sets_the_rules():
    assert TitleRules(Site("enwiktionary", capitalises=False)).article("cat") == "cat"
    assert TitleRules(Site("trwiki", "tr")).article("istanbul") == "İstanbul"
    with_help = TitleRules(Site("dewiki", "de", namespaces={"Hilfe": 12}, article_namespaces=[0, 12]))
    assert with_help.article("help: links") == with_help.article("Hilfe:Links") == "Hilfe:Links"


@settings(derandomize=True, max_examples=1000, deadline=None, database=None)
@given(
    st.text() | st.lists(st.sampled_from([*"aZ9 _:#%&;./(é\u0301\u200e", "%41", "&amp;", "File", "fr"])).map("".join)
)
def test_any_text_gives_a_legal_title_or_none_and_the_quick_path_agrees(written):
    meaning, title = RULES.target(written)
    assert RULES.article(written) == (title if meaning is Meaning.ARTICLE else None)
    if meaning is Meaning.ARTICLE:
        assert 0 < len(title.encode()) <= MAX_TITLE_BYTES + 1  # a capital may be a byte longer
        assert title == title.strip(" ")
        assert not set(title) & set("_#<>[]{}|\n")


@pytest.mark.parametrize(
    ("kind", "titles"),
    [
        ("date", "1984|44 BC|1990s|April 1|19th century|3. März|1er janvier|5 de mayo|12 di Avrîl|1945年|4月1日|9 мая"),
        ("list", "List of rivers|Liste der Flüsse|Liste des rois|Список рек|Lijst van rivieren|日本の川一覧"),
        ("disambiguation", "Mercury (disambiguation)|Bank (Begriffsklärung)|Mars (homonymie)"),
        ("article", "Listeria|1984 (novel)|April|Formula 1|68000|Liston|May Day"),
    ],
)
def test_kinds_from_titles(kind, titles):
    assert {title: kind_of(title) for title in titles.split("|")} == dict.fromkeys(titles.split("|"), kind)


def test_kinds_from_templates():
    for name in ("disambig", "begriffsklärung", "aimai", "place name disambiguation"):
        assert kind_of("Mercury", {name}) == "disambiguation"
    assert kind_of("Mercury", {"infobox", "disambiguation needed"}) == "article"

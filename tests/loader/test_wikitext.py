import json
import random
import unicodedata

import pytest

from core.pages import NOT_IN_TEXT, Occurrence
from core.site import Site
from core.titles import TitleRules
from loader.wikitext import marks, scan, scan_all, scan_mapped

ENGLISH = TitleRules(Site("testwiki"))
GERMAN = TitleRules(Site("dewiki", "de", namespaces={"Datei": 6, "Kategorie": 14}))


def closed_texts(scanned):
    spans = scanned.closed_spans
    return [scanned.text[start:end] for start, end in zip(spans[::2], spans[1::2], strict=True)]


def test_targets_are_those_that_mediawiki_found(shared):
    cases = [json.loads(line) for line in (shared / "cases/links.jsonl").read_text(encoding="utf-8").splitlines()]
    assert len(cases) > 60
    # One case was parsed without being saved, which is when MediaWiki composes accents.
    expected = [[unicodedata.normalize("NFC", target) for target in case["targets"]] for case in cases]
    assert [scan(case["wikitext"], ENGLISH).targets for case in cases] == expected


def test_pages_scanned_together_are_scanned_as_alone():
    pages = ["== A ==\n[[B]]<ref>[[C]]</ref>[[Category:D]]", "", "{{main|E}} {{open", "* [[F]] }} <code>x</code>"]
    assert scan_all(pages, ENGLISH) == [scan(page, ENGLISH) for page in pages]


@pytest.mark.parametrize("space", ["\t", "\xa0", "&nbsp;", "&#32;"])
def test_only_a_real_space_makes_a_line_code(space):
    assert closed_texts(scan(f"One\n\n{space}Two\n\n Three", ENGLISH)) == ["Three"]


@pytest.mark.parametrize(
    ("wikitext", "text"),
    [
        ("'''Oslo''' is ''cold''.", "Oslo is cold."),
        ("l'''eau'' and\nthe ''Fram'''s bow", "l'eau and the Fram's bow"),
        ("'''Alkane'''s and ''''x''''", "Alkanes and 'x'"),
        ("an ''open quote\n\nNext", "an open quote\nNext"),
        ("one\nparagraph\n\n\n* item\n** deeper\nafter", "one paragraph\nitem\ndeeper\nafter"),
        ("a\n<!-- note -->\nb", "a b"),
        ("It is {{convert|93|m|ft}} high", "It is 93 m high"),
        ("{{convert|3|to|5|km2|abbr=on}}, {{convert|6|ft|2|in|m}}", "3 to 5 km², 6 ft 2 in"),
        ("{{formatnum:3}} {{lang|fr|la mer}} {{nowrap|1=a = b}} {{lang-de|See}}", "3 la mer a = b See"),
        ("{{nowrap|{{lang|fr|[[mer|la mer]]}}}}", "la mer"),
        ("Oslo ({{IPAc-en|x}}; {{respell|y}}) is", "Oslo is"),
        ("Ada ({{IPAc-en|x}}; born 1815, {{x}}) was {{x}}, once", "Ada (born 1815) was, once"),
        ("Fact.<ref>a<nowiki/>b</ref> More<ref name=x/>.", "Fact. More."),
        ("{{Infobox|a={{b|<math>}}</math>}}}}Text", "Text"),
        ("a\n{| class=x\n|b\n{|\n|c\n|}\n|d\n|}\ne", "a\ne"),
        ("a<table><tr><td>b</td></tr></table>c", "a\nc"),
        ("a\n{| class=x\n|-\n! b\n| c\n\nThe rest", "a\nThe rest"),
        ("[[File:A.jpg|thumb|left|20px|A [[cat]] [http://x.org y]]]Text", "Text"),
        ("See [https://x.org the site] [https://y.org].", "See the site."),
        ("__NOTOC__A&nbsp;b &amp;lt; &notit; &#5;c<br />d", "A b &lt; &notit; c d"),
        ("<nowiki>[[A]] ''b'' {{c}}</nowiki>", "[[A]] ''b'' {{c}}"),
        ("1 < 2 and <unknown> > 0", "1 < 2 and <unknown> > 0"),
        ("Let <math>x</math> be <math>\\frac{a}{b}</math>.", "Let x be."),
        ("a\n<blockquote>\nSaid\n</blockquote>\nb", "a\nSaid\nb"),
        ("Text\n[[Category:A]]\n[[fr:B]]", "Text"),
        ("Start {{never closed [[A]]\n\nThe rest", "Start never closed A\nThe rest"),
    ],
)
def test_text_reads_as_prose(wikitext, text):
    assert scan(wikitext, ENGLISH).text == text


def test_each_link_has_its_anchor_place_section_and_origin():
    scanned = scan(
        "{{Infobox|a=[[T|''t'']]<ref>[[R]]</ref>}}\n😀 [[bus]]es\n== The ''[[H]]'' ==\n{{Main|M|N{{!}}n}}\n"
        "* [[L| l ]]!\n[[File:x.png|thumb|[[C]]]]\n=== Two ===\n{|\n|[[B]]\n|}\n[[Category:Cats|key]][[wikt:w]]",
        ENGLISH,
    )
    assert scanned.text == "😀 buses\nThe H\nl !\nTwo\nwikt:w"
    assert scanned.occurrences == [
        Occurrence("T", "t", NOT_IN_TEXT, "", "template"),
        Occurrence("R", "R", NOT_IN_TEXT, "", "reference"),
        Occurrence("Bus", "buses", 2, "", "prose"),
        Occurrence("H", "H", 12, "The H", "prose"),
        Occurrence("M", "M", NOT_IN_TEXT, "The H", "hatnote"),
        Occurrence("N", "n", NOT_IN_TEXT, "The H", "hatnote"),
        Occurrence("L", "l", 14, "The H", "list"),
        Occurrence("C", "C", NOT_IN_TEXT, "The H", "caption"),
        Occurrence("B", "B", NOT_IN_TEXT, "Two", "table"),
    ]
    assert scanned.heading_starts == [8, 18]
    assert scanned.categories == ["Cats"]
    assert scanned.templates == {"infobox", "main"}


@pytest.mark.parametrize(
    ("wikitext", "targets"),
    [
        ("{{See also|A|b#c|l1=x}}", ["A", "B"]),
        ("{{About|a city|the film|A|the song|B}}", ["A", "B"]),
        ("{{For|the film|A}}{{Redirect|R|the song|B}}", ["A", "B"]),
        ("{{Main|Category:A}}{{hatnote|See [[B]]}}", ["B"]),
        ("{{quote|text=[[A]]|author=[[B]]}}", ["A", "B"]),
        ("[[A|b<ref>[[C]]</ref>]]", ["A", "C"]),
    ],
)
def test_links_of_known_templates(wikitext, targets):
    scanned = scan(wikitext, ENGLISH)
    assert (scanned.targets, scanned.categories) == (targets, [])


def test_what_takes_no_new_link_is_closed():
    scanned = scan(
        "==Head==\na <code>b</code> {{lang|fr|c}} [http://x.org d] [[wikt:e|e]] <nowiki>f</nowiki> http://g.org\n"
        " h\n<blockquote> i </blockquote>j",
        ENGLISH,
    )
    assert closed_texts(scanned) == ["Head", "b", "c", "d", "e", "f", "http://g.org", "h", "i"]


def test_german_names_and_trails():
    scanned = scan("[[Bild:A.jpg|mini|a [[link]]]][[Fuß]]bälle [[Kategorie:Sport]]", GERMAN)
    assert (scanned.text, scanned.anchors, scanned.categories) == ("Fußbälle", ["link", "Fußbälle"], ["Sport"])


def test_chinese_has_no_trail_and_shows_one_variant():
    scanned = scan("[[北京]]abc-{zh-hans:计算机;zh-hant:電腦}-", TitleRules(Site("zhwiki", "zh")))
    assert (scanned.text, scanned.anchors) == ("北京abc计算机", ["北京"])


DRAFT = "{{T|café}}<!-- café -->The '''old café''' of AT&amp;T\nin New<!-- -->York.\n\n* [[A]] and {{nowrap|tea}} 한글"


@pytest.mark.parametrize("form", ["NFC", "NFD"])
@pytest.mark.parametrize(("start", "line_end"), [("", "\n"), ("\ufeff", "\r\n")])
def test_spans_map_back_to_a_draft_however_it_was_saved(form, start, line_end):
    draft = start + unicodedata.normalize(form, DRAFT).replace("\n", line_end)
    scanned, source_span = scan_mapped(draft, ENGLISH)
    assert scanned == scan(draft, ENGLISH) == scan(DRAFT, ENGLISH)

    def source_of(words):
        return source_span(place := scanned.text.index(words), place + len(words))

    for words in ("old café", "café", "York", "and", "한글"):
        written = unicodedata.normalize(form, words)
        assert source_of(words) == (place := draft.rindex(written), place + len(written))
    assert [source_of(words) for words in ("The old", "AT&T", "T in", "NewYork", "tea")] == [None] * 5


PIECES = [
    *"[]{}|=*#:;!'<>&_-(),.\n\n\r\t   ", *marks.ALL, "[[", "]]", "[[", "]]", "{{", "}}", "''", "'''", "\n{|", "\n|}",
    "\n==", "==\n", "\n* ", "<ref>", "</ref>", "<!--", "-->", "<nowiki>", "</nowiki>", "<code>", "</code>", "<br>",
    "<blockquote>", "</blockquote>", "<table>", "</table>", "<li>", "<gallery>", "</gallery>", "[[A]]", "[[b|", "word",
    "[[File:a.png|", "link=", "[[Category:", "{{Main|", "{{nowrap|", "{{convert|1|", "{{quote|", "{{!}}", "{{x}}",
    "[http://x.org ", "http://x", "&amp;", "&#4;", "&#10;", "&nbsp;", "e\u0301", "\u0301", "😀", "-{", "}-", "__TOC__",
]  # fmt: skip


@pytest.mark.parametrize("seed", range(4))
def test_any_markup_gives_clean_lines_and_true_offsets(seed):
    chance = random.Random(seed)
    for _ in range(1500):
        wikitext = "".join(chance.choices(PIECES, k=chance.randrange(30)))
        scanned, source_span = scan_mapped(wikitext, ENGLISH)
        text = scanned.text
        assert scanned == scan(wikitext, ENGLISH), wikitext
        assert not marks.ANY.search("".join([text, *scanned.anchors, *scanned.sections])), wikitext
        assert len({len(column) for column in (scanned.targets, scanned.anchors, scanned.starts)}) == 1, wikitext
        assert len(scanned.targets) == len(scanned.sections) == len(scanned.origins), wikitext
        for link in scanned.occurrences:
            assert link.start == NOT_IN_TEXT or text.startswith(link.anchor, link.start), wikitext
        assert len(scanned.closed_spans) % 2 == 0
        for offsets in (scanned.closed_spans, scanned.heading_starts):
            assert [0, *offsets, len(text)] == sorted([0, *offsets, len(text)]), wikitext
        assert all(start == 0 or text[start - 1] == "\n" for start in scanned.heading_starts), wikitext
        assert not text or all(line and line == line.strip(" ") for line in text.split("\n")), wikitext
        if span := source_span(place := text.find("word"), place + 4):
            assert wikitext[span[0] : span[1]] == "word"


HOSTILE = [
    "<ref>", "<ref ", "<nowiki>", "<math>", "<code>", "<gallery>", "<b ", "<table>", "{{a|", "{{", "{", "{{{", "}}",
    "{{nowrap|", "[[", "[", "[[a|", "[[a|[", "[[File:a.png|", "[[File:a.png|[[b]]", "[[a:", "[http://x.org ", "\n{|",
    "\n|}", "\n=", "=", "= ", "'", "''a", "a'''b", "&", "&a", "__A", "-{", "-{zh:", "(", "({{x}}", " {{x}},", " ", "\n",
    "<code> </code>", "\n*", "\u0301\u0323",
]  # fmt: skip


@pytest.mark.parametrize("construct", HOSTILE)
def test_unclosed_constructs_take_linear_time_and_the_rest_survives(construct):
    # At this size a scanner that searches to the end from each one would take many minutes.
    scanned = scan("First\n=" + construct * (400_000 // len(construct)) + "\n\nThe [[end]].", ENGLISH)
    assert scanned.text.startswith("First")
    assert scanned.text.endswith("The end.")
    assert scanned.targets[-1] == "End"

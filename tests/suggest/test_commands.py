import codecs
import csv
import gzip
import re
import unicodedata

import pytest

from core.errors import BadInput
from services.suggest_draft import insert_links
from tests.dumps import write_dump
from tests.suggest.toy import toy_pages

PAGES = toy_pages()
DRAFT = "It lies near Corim and trades with Dunot. It has two railways. They meet at Café Noël.\n"
LINKED = (
    "It lies near [[Corim]] and trades with [[Dunot]]. It has two [[Railway|railways]]. They meet at [[Café Noël]].\n"
)


@pytest.fixture
def toy(wikihop):
    wikihop.use(PAGES)
    if "hypertext" not in wikihop.json("info")["models"]:
        wikihop.run("train", "hypertext")
    yield wikihop
    wikihop.workspace.never_suggest.unlink(missing_ok=True)


def links_for(toy, draft, *options):
    view = toy.json("suggest", "--file", "-", *options, stdin=draft.encode())
    assert all(draft[link["start"] : link["end"]] == link["anchor"] for link in view["links"])
    return [(link["anchor"], link["target"]) for link in view["links"]]


def targets_for(toy, draft, *options):
    """Everything that the rules let through, however unlikely."""
    return [target for _, target in links_for(toy, draft, "--threshold", 0, *options)]


def test_a_stored_page_gets_what_training_wrote_back(toy):
    links, text = toy.json("suggest", "unlinked")["links"], toy.json("page", "Unlinked")["text"]
    assert [text[link["start"] : link["end"]] for link in links] == ["Corim", "Dunot", "railway"]
    assert links[2]["context"] == "It has a railway."
    [written] = toy.cypher(
        "MATCH (p:Page {title: 'Unlinked'}) RETURN p.suggested_anchors, p.suggested_targets, p.suggested_scores"
    )
    assert sorted(zip(*written, strict=True)) == [
        (link["anchor"], link["target"], pytest.approx(link["score"], abs=1e-3)) for link in links
    ]
    assert "near ⟦Corim⟧1 and" in toy.run("suggest", "Unlinked").out
    assert len(toy.json("suggest", "Unlinked", "--limit", 2)["links"]) == 2


def test_training_reports_held_out_scores(toy):
    scores = toy.json("info")["models"]["hypertext"]
    assert scores["precision"] >= 0.85
    assert scores["recall"] > 0.7
    assert scores["training_pages"] + scores["held_out_pages"] == 120, "pages without links are no evidence"


def test_context_chooses_the_meaning(toy):
    draft = "Its people study Mercury and the {}."
    assert links_for(toy, draft.format("orbit comet telescope crater")) == [("Mercury", "Mercury (planet)")]
    assert links_for(toy, draft.format("metal poison thermometer vapour")) == [("Mercury", "Mercury (element)")]


@pytest.mark.parametrize(
    "saved",
    [
        str.encode,
        lambda text: codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode(),
        lambda text: ("😀 <!-- x -->\n\n" + text + "\n\n").encode(),
    ],
    ids=["clean", "windows", "astral"],
)
def test_wikitext_changes_nothing_but_the_links(toy, saved):
    assert toy.run("suggest", "--file", "-", "--format", "wikitext", stdin=saved(DRAFT)).out.encode() == saved(LINKED)


def test_decomposed_accents_are_found_and_kept(toy):
    draft = unicodedata.normalize("NFD", DRAFT)
    linked = toy.run("suggest", "--file", "-", "--format", "wikitext", stdin=draft.encode()).out
    assert linked == unicodedata.normalize("NFD", LINKED)


@pytest.mark.parametrize(
    ("words", "link"), [("New\xa0York", "[[New\xa0York]]"), ("New\r\nYork", "[[New York|New\r\nYork]]")]
)
def test_a_name_may_be_wrapped_or_hold_a_hard_space(toy, words, link):
    linked = toy.run("suggest", "--file", "-", "--format", "wikitext", stdin=f"Many left for {words}.".encode()).out
    assert linked == f"Many left for {link}."


@pytest.mark.parametrize("indent", ["    ", "\t", "\xa0\xa0"])
def test_indented_paragraphs_are_prose(toy, indent):
    draft = f"{indent}It has a railway.\r\n\r\n{indent}Many left for New York.\r\n"
    assert targets_for(toy, draft) == ["Railway", "New York"]


def test_only_the_first_mention_is_linked(toy):
    [link] = toy.json("suggest", "--file", "-", stdin=b"It lies near Corim and trades with Corim.")["links"]
    assert link["start"] == len("It lies near ")


@pytest.mark.parametrize(
    "draft",
    [
        "It has a railway. See the [[rail line]].",
        "It has a railway. {{Box|has=[[Railway]]}}",
        "== Railway ==\n",
        "Trains.<ref>It has a railway.</ref>",
        "{{Box|It has a railway.}}",
        "<code>It has a railway.</code>",
        "Some code:\n It has a railway.",
        "<nowiki>It has a railway.</nowiki> <!-- It has a railway. -->",
        "[[Town|It has a railway]].",
        "[https://wiki.example/railway It has a railway].",
        "It has a [railway].",
        "It has a rail''way''.",
    ],
)
def test_editors_rules_keep_a_link_out(toy, draft):
    assert "Railway" in targets_for(toy, "It has a railway.")
    assert "Railway" not in targets_for(toy, draft)


def test_no_part_of_a_name_disambiguation_page_date_or_self_link(toy):
    assert targets_for(toy, "Many left for New York.") == ["New York"]
    assert targets_for(toy, "Many left for [[Springfield]] in 1999.") == []
    assert targets_for(toy, "Many left for York Minster.") == []
    assert targets_for(toy, "Many left for Springfield.") == []
    assert targets_for(toy, "It has a railway.", "--title", "rail_line") == []
    assert targets_for(toy, "It has a railway.", "--title", "A new page") == ["Railway"]


def test_the_never_suggest_list(toy):
    toy.workspace.never_suggest.write_bytes(codecs.BOM_UTF8 + b"# mine\r\n\r\nrail line\r\nDunot|somewhere else")
    toy.run("suggest", "--never", "Corim|corim")
    assert [target for _, target in links_for(toy, DRAFT)] == ["Dunot", "Café Noël"]


def test_the_reverse_rescues_an_orphan(toy):
    [view] = toy.run("suggest", "--to", "Lonely Lighthouse", "--json").rows
    [link] = view["links"]
    assert (view["title"], link["context"]) == ("Balak", "Ships steer for the Lonely Lighthouse.")
    assert [row["title"] for row in toy.run("suggest", "--to", "Railway", "--json").rows] == ["Unlinked"]


def test_an_export_gives_files_to_review_and_apply(toy, tmp_path):
    pages = {"=New/../page": "{{Box}}\n" + DRAFT, "Balak": "Nothing.", "Talk:Balak": DRAFT, "R": "#REDIRECT [[Corim]]"}
    export, out = tmp_path / "export.gz", tmp_path / "out"
    export.write_bytes(gzip.compress(write_dump(tmp_path / "export.xml", pages).read_bytes()))
    toy.run("suggest", "--file", export, "--out", out)
    links, [changed] = (
        list(csv.DictReader((out / name).read_text("utf-8-sig").splitlines()))
        for name in ("suggestions.csv", "pages.csv")
    )
    assert [link["target"] for link in links] == ["Corim", "Dunot", "Railway", "Café Noël"]
    assert (changed["title"], changed["base_revision"]) == ("'=New/../page", "1")
    assert (out / changed["file"]).read_text("utf-8") == "{{Box}}\n" + LINKED
    assert "exists" in toy.run("suggest", "--file", export, "--out", out, code=2).error
    assert [row["title"] for row in toy.run("suggest", "--file", export, "--json").rows] == ["=New/../page", "Balak"]


def test_a_large_export_gives_the_same_links_from_worker_processes(toy, tmp_path, monkeypatch):
    export = write_dump(tmp_path / "export.xml", {"New": DRAFT, "Balak": DRAFT, "Corim": "Nothing.", "Newer": DRAFT})
    together = toy.run("suggest", "--file", export, "--json").rows
    monkeypatch.setattr("services.suggest_export._CHARACTERS_A_BATCH", 1)
    apart = toy.run("suggest", "--file", export, "--json").rows
    assert [row["title"] for row in apart] == ["New", "Balak", "Corim", "Newer"]
    assert together[0]["links"] and apart == together


def test_a_chosen_subset_is_inserted_and_a_stale_one_refused(toy):
    links = toy.json("suggest", "--file", "-", stdin=DRAFT.encode())["links"]
    with toy.wiki() as wiki:
        assert re.findall(r"\[\[.*?]]", insert_links(wiki, DRAFT, links[2:0:-1])) == [
            "[[Dunot]]",
            "[[Railway|railways]]",
        ]
        for draft, chosen in [("x" + DRAFT, links), (DRAFT, links * 2), (DRAFT, [links[0] | {"target": "a]]b"}])]:
            with pytest.raises(BadInput):
                insert_links(wiki, draft, chosen)


def test_bad_input_names_its_cause(toy, tmp_path):
    assert links_for(toy, "") == links_for(toy, " \n.") == []
    for arguments, stdin, cause in [
        (["--file", "-"], b"\x89PNG\0", "not UTF-8 text"),
        (["--file", "-"], b"a " * 5_000_000, "limit"),
        (["--file", tmp_path / "none"], b"", "cannot be read"),
        (["Balak", "--format", "wikitext"], b"", "wipe"),
        (["Balak", "--threshold", "nan"], b"", "threshold"),
        (["Nowhere"], b"", "no page"),
        ([], b"", "Name a stored page"),
    ]:
        assert cause in toy.run("suggest", *arguments, stdin=stdin, code=2).error


def test_evaluation_scores_three_methods_on_one_split(toy, tmp_path):
    methods = toy.run("evaluate", "suggestions", "--json", "--out", tmp_path).rows
    assert [method["method"] for method in methods] == ["wikihop", "add-a-link", "linked-proportion"]
    assert {method["pages"] for method in methods} == {12}
    assert methods[0]["best_f1"] > max(0.9, methods[1]["best_f1"], methods[2]["best_f1"])
    assert (tmp_path / "suggestion-curves.png").read_bytes().startswith(b"\x89PNG")
    assert len((tmp_path / "suggestion-pages.csv").read_text("utf-8").splitlines()) == 1 + 3 * 12


def test_a_link_made_by_hand_is_not_suggested(toy):
    toy.edit("MATCH (a:Page {title: 'Unlinked'}), (b:Page {title: 'Railway'}) CREATE (a)-[:LINKS_TO]->(b)")
    assert [link["anchor"] for link in toy.json("suggest", "Unlinked")["links"]] == ["Corim", "Dunot"]


def test_a_damaged_or_outdated_model_is_not_used(toy):
    toy.run("suggest", "--never", "York")
    array = next(toy.workspace.models.glob("hypertext/*/*masks.npy"))
    array.write_bytes(array.read_bytes()[:-8])
    assert "damaged" in toy.run("suggest", "Balak", code=3).error
    toy.use({"Cat": "A [[dog]].", "Dog": "A [[cat]]."})
    assert re.search("another load.*train hypertext", toy.run("suggest", "Cat", code=3).error)
    assert "too small" in toy.run("train", "hypertext", code=2).error
    assert "too small" in toy.run("evaluate", "suggestions", code=2).error
    assert toy.workspace.never_suggest.read_text("utf-8") == "York\n"

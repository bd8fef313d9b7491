import re
from dataclasses import replace

import pytest

from core.pages import Page
from ml.hypertext.held_out import Exercise, Results
from ml.hypertext.knowledge import Knowledge
from ml.hypertext.rules import Suggestion, choose
from ml.hypertext.targets import Targets
from ml.hypertext.training import pages_with_links, train
from ml.mentions.survey import survey
from tests.suggest.toy import corpus_of, toy_pages


def suggested(corpus, text):
    model, draft = train(corpus, survey(corpus)).model, Page(-1, "", "article", text, [], [], [])
    links = choose(draft, model.propose([draft])[0], model.knowledge.targets, model.threshold)
    return {(link.anchor, link.target) for link in links}


def test_a_pages_own_links_never_feed_its_features(tmp_path):
    def features(pages, folder):
        corpus = corpus_of(pages, folder)
        surveyed = survey(corpus)
        knowledge = Knowledge.fit(corpus, surveyed, Targets.of(corpus), pages_with_links(surveyed))
        batch = knowledge.read([corpus.page(corpus.titles.index("Corim"))])
        return {name: values.tolist() for name, values in knowledge.describe(batch, batch, batch.pages < 0)[1].items()}

    pages = toy_pages()
    linked = features(pages, tmp_path / "linked")
    assert len(linked["links"]) > 4
    # A matrix product rounds by its shape and by the number of threads.
    linked = {name: pytest.approx(values, rel=1e-5) for name, values in linked.items()}
    unlinked = re.sub(r"\[\[(?:[^]|]*\|)?|]]", "", pages["Corim"])
    assert features(pages | {"Corim": unlinked}, tmp_path / "unlinked") == linked
    relinked = re.sub(r"\[\[(?:[^]|]*\|)?", "[[York|", pages["Corim"]).replace("town", "[[town]]")
    assert features(pages | {"Corim": relinked}, tmp_path / "relinked") == linked


def test_a_wiki_without_anchors_is_learned_from(tmp_path):
    corpus = corpus_of(toy_pages(), tmp_path)
    corpus = replace(corpus, site=replace(corpus.site, has_anchors=False))
    draft = "It lies near Corim and trades with Dunot. The town grew, despite Fenak rumours."
    assert suggested(corpus, draft) == {("Corim", "Corim"), ("Dunot", "Dunot")}


def test_a_language_without_spaces_and_a_wiki_that_links_dates(tmp_path):
    names = [first + second + "市" for first in "青白黒赤北南東西" for second in "川山田島森原"]
    pages = {"1999年": "年である。", "町": "場所である。"} | {
        name: f"{name}は[[{names[at - 1]}]]と[[{names[at - 7]}]]に近い町で、[[1999年]]にできた。"
        for at, name in enumerate(names)
    }
    found = suggested(corpus_of(pages, tmp_path, language="ja"), "ここは白山市と北島市に近い町で、1999年にできた。")
    assert found == {(name, name) for name in ("白山市", "北島市", "1999年")}


def test_scores_worked_out_by_hand():
    def page(*scored):
        links = [Suggestion(target, target, score, 0, 1) for target, score in scored]
        return Exercise(None, {("A", "A"), ("B", "B")}), links

    results = Results(*zip(page(("A", 0.95), ("X", 0.95)), page(("A", 0.65), ("B", 0.25)), strict=True))
    assert results.calibration_error() == pytest.approx((0.9 + 0.35 + 0.75) / 4)
    assert results.above([0.99, 0.5]).at(0)[1:4] == (1, 1, 0.25)
    assert results.half(0).at(0).precision == 0.5

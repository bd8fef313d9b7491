"""One reading of a whole wiki: its mentions and text vectors, and apart from them the links to learn from."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from core.corpus import Corpus
from core.pages import NOT_IN_TEXT
from core.progress import progress
from ml.embedding import Bags, Embedding, Vectors
from ml.groups import Groups, expand
from ml.hashing import MISSING, KeyIndex, Keys, Tally, combine
from ml.mentions.names import Naming, names_of
from ml.mentions.phrases import PhraseFinder, spell
from ml.mentions.reading import Reader, Rows
from ml.threads import on_all_cores
from ml.tokens import tokenise

LINK = np.dtype([("form", "u8"), ("text", "i4"), ("phrase", "i4"), ("target", "i4"), ("in_text", "?")], align=True)
NAME = np.dtype([("form", "u8"), ("phrase", "i4"), ("target", "i4"), ("naming", "u1")], align=True)

NAME_WORTH = np.array([0, 0.1, 0.1, 0.1, 0.5, 0.9, 0.9])
"""For each Naming, how many links the name counts as when deciding whether a phrase may mean a page."""

_BATCH_CHARACTERS = 2_000_000
_FEWEST_BATCHES = 20
_SAMPLE_CHARACTERS = 50_000_000
_LARGE_WIKI_CHARACTERS = 200_000_000
_LEAST_CHANCE, _LEAST_CHANCE_IF_LARGE = 0.0005, 0.01


class Batch(NamedTuple):
    """Some texts. The `text` of a mention or a link is a place in `pages`."""

    pages: NDArray[np.intp]
    """The page that each text is, or MISSING for a new one."""
    mentions: Rows
    vectors: Vectors
    lengths: NDArray[np.intp]
    links: Rows
    """The texts' own links: a row for each spelling and target."""


@dataclass(frozen=True)
class Atlas:
    """What is known of the wiki from its text alone."""

    reader: Reader
    vectors: Vectors
    lengths: NDArray[np.int32]
    frequency: NDArray[np.int32]
    """How many pages mention each phrase."""
    naming_pairs: KeyIndex
    """Holds (page, other) if the page's text has a whole name of the other."""
    times_named: NDArray[np.int32]


@dataclass(frozen=True)
class Survey:
    atlas: Atlas
    batches: list[Batch]
    names: Rows
    """By phrase, then target; only the strongest naming of each pair."""
    fewest_links: NDArray[np.float64]
    """For each phrase, the links that it needs to any one page. Anchors that fall short were not looked for."""


def survey(corpus: Corpus, seed: int = 0) -> Survey:
    language = corpus.site.language
    characters = pc.sum(pc.binary_length(corpus.pages["text"])).as_py() or 1
    order = np.random.default_rng(seed).permutation(len(corpus))
    count = min(len(corpus), max(_FEWEST_BATCHES, characters // _BATCH_CHARACTERS))
    parts = [np.sort(part) for part in np.array_split(order, max(1, count))]
    sample = parts[: max(1, len(parts) * _SAMPLE_CHARACTERS // characters)]

    with progress("Collecting titles and anchors"):
        listed = names_of(corpus.titles, corpus.redirects)
        anchors, links = _anchored_links(corpus)
        strings = [name.string for name in listed] + anchors
        keys, forms = spell(strings, language)
        namings = np.array([name.naming for name in listed], np.uint8)
        everything = PhraseFinder.of(strings, language)
    frequency, embedding = _read_sample(corpus, sample, everything, seed)

    with progress("Dropping phrases that are hardly ever linked"):
        least_chance = _LEAST_CHANCE_IF_LARGE if characters > _LARGE_WIKI_CHARACTERS else _LEAST_CHANCE
        fewest = least_chance * frequency[everything.phrases.find(keys)]
        link_keys = keys[len(listed) :][links.anchor]
        senses = combine(link_keys, links.target)
        support = np.concatenate([NAME_WORTH[namings], np.zeros(len(anchors))])
        np.maximum.at(support, len(listed) + links.anchor, Tally.of(senses)[senses] + NAME_WORTH.max())
        support[: len(listed)][namings >= Naming.UNQUALIFIED] = np.inf
        finder = PhraseFinder.of([strings[kept] for kept in np.flatnonzero(support > fewest)], language)
        phrases = finder.phrases.find(keys)

    names = _rows(
        NAME,
        form=forms[: len(listed)],
        phrase=phrases[: len(listed)],
        target=[name.target for name in listed],
        naming=namings,
    )
    names = names[names["phrase"] != MISSING]
    names = names[Groups(names["phrase"].astype(np.int64) << 32 | names["target"], names["naming"].astype(int)).leaders]
    whole_names = names[names["naming"] >= Naming.UNQUALIFIED]
    is_name = np.bincount(whole_names["phrase"], minlength=len(finder.phrases)) > 0
    reader = Reader(language, finder, is_name, embedding)

    link_offsets = np.searchsorted(links.page, np.arange(len(corpus) + 1))

    def read(pages: NDArray[np.intp]) -> Batch:
        reading = reader.read(_column(corpus, "text", pages), _column(corpus, "closed_spans", pages))
        if corpus.site.has_anchors:
            text, own = expand(link_offsets[pages], link_offsets[pages + 1])
            string = len(listed) + links.anchor[own]
            found = link_rows(text, forms[string], phrases[string], links.target[own], links.in_text[own])
        else:
            page, target = corpus.graph.read(pages)
            found = guess_anchors(pages.searchsorted(page), target, reading.mentions, names)
        return Batch(pages, *reading, found)

    batches = list(on_all_cores(read, parts, "Finding mentions"))
    fewest_links = least_chance * frequency[everything.phrases.find(finder.phrases.keys[:-1])]
    return Survey(_atlas(reader, batches, whole_names), batches, names, fewest_links)


def link_rows(text: NDArray, form: Keys, phrase: NDArray, target: NDArray, in_text: NDArray[np.bool_]) -> Rows:
    links = _rows(LINK, text=text, form=form, phrase=phrase, target=target, in_text=in_text)
    return links[Groups(combine(text, form, target), in_text.astype(int)).leaders]


def phrase_pages(mentions: Rows) -> Rows:
    """One mention for each text and phrase."""
    return mentions[np.unique(mentions["text"].astype(np.int64) << 32 | mentions["phrase"], return_index=True)[1]]


def meanings(table: Rows, phrases: NDArray[np.integer]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Pair each of the phrases with its rows in a table that is sorted by phrase."""
    offsets = np.append(0, np.bincount(table["phrase"], minlength=phrases.max(initial=0) + 1).cumsum())
    return expand(offsets[phrases], offsets[phrases + 1])


class _Links(NamedTuple):
    page: NDArray[np.intp]
    anchor: NDArray[np.intp]
    target: NDArray[np.intp]
    in_text: NDArray[np.bool_]


def _anchored_links(corpus: Corpus) -> tuple[list[str], _Links]:
    """The distinct anchors, and every link to another article."""
    pages = corpus.pages if corpus.site.has_anchors else corpus.pages.slice(0, 0)
    sizes = pc.list_value_length(pages["link_targets"]).fill_null(0).to_numpy()
    page = np.arange(len(sizes)).repeat(sizes)
    target = pc.index_in(pc.list_flatten(pages["link_targets"]), pa.array(corpus.titles, pa.string()))
    target = target.fill_null(MISSING).to_numpy()
    kept = (target != MISSING) & (target != page)
    anchors = pc.list_flatten(pages["link_anchors"]).filter(kept).combine_chunks().dictionary_encode()
    in_text = pc.list_flatten(pages["link_starts"]).to_numpy() != NOT_IN_TEXT
    return anchors.dictionary.to_pylist(), _Links(page[kept], anchors.indices.to_numpy(), target[kept], in_text[kept])


def _read_sample(
    corpus: Corpus, sample: list[NDArray[np.intp]], finder: PhraseFinder, seed: int
) -> tuple[NDArray, Embedding]:
    """About how many pages mention each phrase (with a last 0 for MISSING), and the wiki's embedding."""

    def read(pages: NDArray[np.intp]) -> tuple[NDArray[np.intp], Bags]:
        tokens = tokenise(_column(corpus, "text", pages), corpus.site.language)
        matches = finder.find(tokens)
        pairs, _ = np.unique(tokens.text[matches.first] << 32 | matches.phrase, return_counts=True)
        return pairs & 0xFFFFFFFF, Bags.of(tokens)

    phrases, bags = zip(*on_all_cores(read, sample, "Learning the wiki's words"), strict=True)
    frequency = np.bincount(np.concatenate(phrases), minlength=len(finder.phrases) + 1)
    with progress("Learning the wiki's topics"):
        return frequency * len(corpus) / max(1, sum(map(len, sample))), Embedding.fit(bags, seed)


def guess_anchors(text: NDArray, target: NDArray, mentions: Rows, names: Rows) -> Rows:
    """Where only the graph is known, take each link to stand on the first of the best names of its target."""
    mention, name = meanings(names, mentions["phrase"])
    pairs = combine(mentions["text"][mention], names["target"][name])
    linked = np.flatnonzero(KeyIndex.of(combine(text, target)).has(pairs))
    merit = names["naming"][name[linked]] - 0.5 * (mentions["nested"] | mentions["closed"])[mention[linked]]
    best = linked[Groups(pairs[linked], merit).leaders]
    chosen = mentions[mention[best]]
    return link_rows(
        chosen["text"], chosen["form"], chosen["phrase"], names["target"][name[best]], np.ones(len(best), bool)
    )


def _atlas(reader: Reader, batches: list[Batch], whole_names: Rows) -> Atlas:
    size = sum(len(batch.pages) for batch in batches)
    vectors, lengths = np.empty((size, reader.embedding.axes.shape[1]), np.float32), np.empty(size, np.int32)
    frequency, times_named = np.zeros(len(reader.is_name), np.int32), np.zeros(size, np.int32)
    pairs = []
    for batch in batches:
        vectors[batch.pages], lengths[batch.pages] = batch.vectors, batch.lengths
        mentions = phrase_pages(batch.mentions)
        np.add.at(frequency, mentions["phrase"], np.int32(1))
        mention, name = meanings(whole_names, mentions["phrase"])
        named = whole_names["target"][name]
        keys, distinct = np.unique(combine(batch.pages[mentions["text"][mention]], named), return_index=True)
        np.add.at(times_named, named[distinct], np.int32(1))
        pairs.append(keys)
    return Atlas(reader, vectors, lengths, frequency, KeyIndex.of(np.concatenate(pairs)), times_named)


def _column(corpus: Corpus, name: str, pages: NDArray[np.intp]) -> list:
    # `take` would first join the column's chunks, which copies the whole wiki.
    column, empty = corpus.pages[name], "" if name == "text" else []
    return [column[page].as_py() or empty for page in pages.tolist()]


def _rows(layout: np.dtype, **columns: Any) -> Rows:
    rows = np.zeros(len(columns["phrase"]), layout)
    for name, values in columns.items():
        rows[name] = values
    return rows

"""A made-up wiki whose editors have habits that a model can learn."""

import itertools
import random

from loader.staging import stage
from tests.dumps import staged_corpus, write_dump

PLACES = [
    "".join(parts).title() for parts in itertools.product(["bal", "cor", "dun", "fen", "gar", "hol"], "aiou", "kmrtv")
]
TOPICS = {"Mercury (planet)": "orbit comet telescope crater", "Mercury (element)": "metal poison thermometer vapour"}


def toy_pages(seed=0):
    chance = random.Random(seed)
    pages = {
        "Town": "A town is a place.",
        "Railway": "A railway carries trains.",
        "Rail line": "#REDIRECT [[Railway]]",
        "York": "York is a city.",
        "New York": "New York is a city.",
        "Café Noël": "Café Noël serves coffee.",
        "Springfield": "Springfield may be many places. {{disambiguation}}",
        "1999": "1999 was a year.",
        "Lonely Lighthouse": "The Lonely Lighthouse stands on a rock.",
        **{title: f"Mercury is known for its {words}." for title, words in TOPICS.items()},
    }
    for place in PLACES:
        near, far, passed = chance.sample([other for other in PLACES if other != place], 3)
        topic = chance.choice(list(TOPICS))
        sentences = [
            f"It lies near [[{near}]] and trades with [[{far}]].",
            f"The town grew in 1999, despite {passed} rumours." if chance.random() < 0.7 else "The town is small.",
            f"Its people study [[{topic}|Mercury]] and the {TOPICS[topic]}.",
            chance.choice(["It has a [[railway]].", "It has two [[railway]]s.", "It has a [[rail line]]."]),
            chance.choice(["Many left for [[New York]].", "Many left for [[York]].", "Many left for [[Springfield]]."]),
            chance.choice(["They meet at [[Café Noël]].", "They meet at home."]),
        ]
        chance.shuffle(sentences)
        pages[place] = f"'''{place}''' is a town. " + " ".join(sentences)
    pages["Balak"] += " Ships steer for the Lonely Lighthouse."
    pages["Unlinked"] = "It lies near Corim and trades with Dunot. It has a railway."
    return pages


def corpus_of(pages, folder, **site):
    tables = folder / "tables"
    tables.mkdir(parents=True)
    return staged_corpus(stage([write_dump(folder / "wiki.xml", pages, **site)], tables))

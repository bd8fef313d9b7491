"""A wiki of 61 articles whose distances and topics are known.

Thirty are about the sea and thirty about music. Four hubs link to the goal, 50 pages link to a hub and a neighbour,
and six link only to one another.
"""

import random

GOAL = "Stanford University"
HUB = '=$a^^b$ & "hub"'
WORDS = {
    "Sea": ["whale", "coral", "tide", "harbour", "anchor", "sailor"],
    "Music": ["violin", "chord", "melody", "drum", "choir", "tempo"],
}
TITLES = [HUB, "1999", "List of things", "Hub", *(f"Page {chr(65 + n // 26)}{chr(97 + n % 26)}" for n in range(56))]


def _article(number):
    topic = list(WORDS)[number % 2]
    if number < 4:
        targets = [GOAL]
    elif number < 54:
        targets = [TITLES[max(0, number % 5 - 1)], TITLES[4 + (number - 3) % 50]]
    else:
        targets = [TITLES[54 + (number - 53) % 6]]
    words = " ".join(random.Random(number).choices(WORDS[topic], k=30))
    links = " and ".join(f"[[{target}]]" for target in targets)
    return f"It is about {links}, not <nowiki><b>$x^^$</nowiki> or [[Paris]]. The {words}.\n[[Category:{topic}]]"


WIKI = {title: _article(number) for number, title in enumerate(TITLES)} | {GOAL: "It is the end."}

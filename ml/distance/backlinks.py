"""Which pages link to the goal? A game is mostly a search for one of them, so this is predicted for each goal."""

import numpy as np

from core.links import Pages
from ml.distance.knowledge import Knowledge, Values, logarithm
from ml.distance.network import Network

_BEST_MENTIONERS = 100
_RESCALINGS = 6


class Clues:
    """What speaks for a link from each page to the goal."""

    def __init__(self, known: Knowledge, goal: int, goal_links: Pages) -> None:
        self.known, self.goal, self.goal_links = known, goal, goal_links
        self.backlinks = max(1, known.links_in.item(goal))
        self.mentions_goal = known.backlinks.dense_row(goal)
        self.linked_by_goal = np.zeros(known.size, np.float32)
        self.linked_by_goal[goal_links] = 1
        self.same_topic = known.vectors @ known.vectors[goal]
        self.same_words = known.pages_with_word.mix(*known.key_words.row(goal))
        self.same_words[goal] = 0
        self.nearly_same_words = self.same_words / (np.partition(self.same_words, -5)[-5] + np.float32(1e-4))
        stems, rarity = known.title_words.row(goal)
        self.title_rarity = max(float(rarity.sum()), 1e-6)
        self.title_share = known.pages_with_word.mix(stems, rarity / self.title_rarity, binary=True)

    def features(self) -> Values:
        """A row for each page."""
        columns = [*self._of_mentions(), *self._of_words(), *self._of_neighbours(), *self.known.counts]
        return table_of(columns)

    def chances(self, network: Network) -> Values:
        """For each page. They add up to the goal's count of links in, which a player knows."""
        odds = np.exp(network.logits(self.features(), self.known.folds)[:, 0].clip(-18, 8))
        odds[self.known.links_out == 0] = odds[self.goal] = 1e-12
        for _ in range(_RESCALINGS):
            odds *= self.backlinks / (odds / (1 + odds)).sum()
        return odds / (1 + odds)

    def _of_mentions(self) -> list[Values | float]:
        mentions, mentioned = self.mentions_goal, self.known.links.dense_row(self.goal)
        explained = (self.known.expected_in.item(self.goal) + 0.1) / self.backlinks
        # A link that stands on no words is often in a navigation box, and the pages of a box link to each other.
        silently_linked = self.linked_by_goal * (1 - mentioned)
        return [
            logarithm(mentions, 1e-5),
            logarithm(1 - mentions, 1e-3),
            logarithm(mentions / explained, 1e-4),
            np.sign(mentions),
            self.linked_by_goal,
            mentioned,
            silently_linked,
            silently_linked.sum() / (len(self.goal_links) + 1),
            np.log(explained),
            np.log(self.backlinks),
            np.log1p(len(self.goal_links)),
        ]

    def _of_words(self) -> list[Values | float]:
        known, (stems, rarity) = self.known, self.known.title_words.row(self.goal)
        return [
            self.same_topic,
            (self.same_topic - self.same_topic.mean()) / (self.same_topic.std() + 1e-6),
            logarithm(self.same_words, 1e-3),
            np.minimum(self.nearly_same_words, 5),
            self.title_share,
            self.title_share * self.title_rarity,
            np.floor(self.title_share + 1e-3),
            self.title_rarity,
            logarithm(known.pages_with_word.mix(stems, rarity / self.title_rarity), 1e-3),
            known.titles_with_word.mix(stems, rarity, binary=True),
            logarithm(known.titles_with_word.mix(*known.key_words.row(self.goal)), 0.05),
        ]

    def _of_neighbours(self) -> list[Values]:
        """Whether a page shares a category with the goal, or is next to its targets or its likely backlinks."""
        known, (categories, _) = self.known, self.known.categories.row(self.goal)
        mentioners, chances = known.backlinks.row(self.goal)
        best = np.argsort(-chances, kind="stable")[:_BEST_MENTIONERS]
        columns = [logarithm(known.members.mix(categories, 1 / known.members.sizes(categories)), 1e-3)]
        for pages, weights, floor in (
            (self.goal_links, 1, 3e-3),
            (mentioners[best], chances[best] / (chances[best].sum() + 1), 1e-4),
        ):
            columns.append(logarithm(known.backlinks.mix(pages, weights / (1 + known.links_in[pages])), floor))
            columns.append(logarithm(known.links.mix(pages, weights / (1 + known.links_out[pages])), floor))
        return columns


def table_of(columns: list) -> Values:
    """A row for each page, from columns of which any but the first may be one number."""
    table = np.empty((len(columns), len(columns[0])), np.float32)
    for place, column in enumerate(columns):
        table[place] = column
    return table.T

"""The models that a wiki can have."""

from typing import NamedTuple

ANY_GOAL, ONE_GOAL, HYPERTEXT, CLUSTERS = "any-goal", "one-goal", "hypertext", "clusters"


class ModelKind(NamedTuple):
    command: str
    properties: tuple[str, ...]
    """What it writes to the pages."""
    file_format: int | None = None
    """For a model with files. Raise it when their arrays or features change their meaning."""


MODELS = {
    ANY_GOAL: ModelKind("train distance", ("predicted_links",), 1),
    ONE_GOAL: ModelKind("train distance --goal TITLE", ("predicted_distance",)),
    HYPERTEXT: ModelKind("train hypertext", ("suggested_anchors", "suggested_targets", "suggested_scores"), 1),
    CLUSTERS: ModelKind("train clusters", ("cluster",)),
}

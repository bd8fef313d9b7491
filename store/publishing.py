"""Move a finished model's predictions into place.

Predictions are first written beside the old ones, as `pending_…`. One transaction then commits to the new model,
and from there on any command completes the move, so a killed training never leaves a mixture of two models.
"""

from typing import NamedTuple

from core.progress import progress
from store.database import Database


class ModelKind(NamedTuple):
    command: str
    properties: tuple[str, ...]


MODELS = {
    "any-goal": ModelKind("train distance", ("predicted_links",)),
    "one-goal": ModelKind("train distance --goal TITLE", ("predicted_distance",)),
    "hypertext": ModelKind("train hypertext", ("suggested_anchors", "suggested_targets", "suggested_scores")),
    "clusters": ModelKind("train clusters", ("cluster",)),
}
PENDING = "pending_"


def publish(database: Database, name: str) -> None:
    with progress("Putting the new predictions in place"):
        database.write("publish_predictions", model=name, properties=MODELS[name].properties)
        database.write("update_record", properties={"publishing": None})

"""Move a finished model's predictions into place.

Predictions are first written beside the old ones, as `pending_…`. One transaction then commits to the new model,
and from there on any command completes the move, so a killed training never leaves a mixture of two models.
"""

from core.models import MODELS
from core.progress import track
from store.database import Database

PENDING = "pending_"
PAGES_A_BATCH = 2_000


def publish(database: Database, name: str) -> None:
    [[size]] = database.read("size")
    for first in track(range(0, size, PAGES_A_BATCH), "Putting the new predictions in place"):
        pages = {"first": first, "end": first + PAGES_A_BATCH}
        database.write("publish_predictions", model=name, properties=MODELS[name].properties, **pages)
    database.write("update_record", properties={"publishing": None})

"""Tell what wikihop wrote from what its users did."""

from core.models import MODELS
from core.progress import progress
from core.tables import SCHEMAS
from store.database import Database
from store.publishing import PENDING
from store.record import Counts, Record, model_property


def holds_other_data(database: Database) -> bool:
    """Whether there are nodes, indexes or constraints that replacing the whole database would destroy."""
    return bool(database.read("count_other_nodes")[0][0] or database.read("count_other_indexes")[0][0])


def count_additions(database: Database, record: Record, counts: Counts) -> dict[str, int]:
    """What users have added to the wiki's own nodes, which goes when they do."""
    predictions = [name for model in MODELS.values() for name in model.properties]
    known = {
        "Page": ["links_in", *SCHEMAS["pages"].names, *predictions, *(PENDING + n for n in [*predictions, "model"])],
        "Redirect": ["key", "title", "written"],
        "Category": ["number", "name"],
        "Wikihop": [*record.properties(), *map(model_property, MODELS), "publishing", "distance_goal"],
        "LINKS_TO": ["origins"],
        "REDIRECTS_TO": [],
        "IN_CATEGORY": [],
    }
    with progress("Looking for your own additions to the wiki"):
        additions = dict(database.read("count_additions", known=known)[0])
    if record.finished:  # these two kinds bear no mark, so only their number tells
        additions["relationships"] += max(0, counts.redirections - record.loaded.redirections)
        additions["relationships"] += max(0, counts.memberships - record.loaded.memberships)
    return {kind: number for kind, number in additions.items() if number}

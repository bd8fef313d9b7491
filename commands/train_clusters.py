"""`train clusters`."""

from typing import Annotated

from typer import Option

from commands import output
from commands.options import Json, seed_option


def clusters(
    k: Annotated[
        int | None, Option("--k", min=1, max=1000, help="How many; by default the elbow of the loss, up to 20.")
    ] = None,
    seed: Annotated[int, seed_option("Chooses where k-means starts.")] = 0,
    json: Json = False,
) -> None:
    """Group the pages by their words with k-means, and write each page's group to Page.cluster.

    Example: wikihop train clusters --k 8
    """
    from services.train_clusters import train_clusters
    from store.wiki import open_wiki

    with open_wiki() as wiki:
        result = train_clusters(wiki, k, seed)
    if json:
        output.emit(result)
        return
    reason = "" if k else ", where the loss stops falling steeply"
    output.line(f"{output.counted(result['pages'], 'page')} in {output.counted(result['k'], 'cluster')}{reason}.\n")
    output.table(
        ["Cluster", "Pages", "Top words", "Most linked pages"],
        [
            (each["cluster"], each["pages"], ", ".join(each["top_words"]), "; ".join(each["best_known"]))
            for each in result["clusters"]
        ],
    )

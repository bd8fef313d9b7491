"""`info`."""

from commands import output
from commands.options import Json


def info(json: Json = False) -> None:
    """Show what is loaded and trained.

    Example: wikihop info --json
    """
    from services.info import info
    from store.wiki import open_wiki

    with open_wiki() as wiki:
        about = info(wiki)
    if json:
        output.emit(about)
        return
    models = [f"{name} ({model['goal']})" if "goal" in model else name for name, model in about["models"].items()]
    output.facts(
        {
            "Wiki": about["wiki"] + (" (the model-written sample)" if about["sample"] else ""),
            "Source": about["source"],
            "Date": about["date"],
            "Articles": about["articles"],
            "Redirects": about["redirects"],
            "Links": about["links"],
            "Categories": about["categories"],
            "Models": ", ".join(models) or "none; run `wikihop train`",
            "Database": about["database"],
            "Browser": about["browser"],
        }
    )

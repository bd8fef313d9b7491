"""Routes, as a person reads them."""

from typing import TYPE_CHECKING

from commands.output import counted, line, table

if TYPE_CHECKING:
    from services.solve import Solution
    from services.steps import Step


def show_solution(solution: "Solution", brief: bool = False) -> None:
    _show_headline(solution, _cost(solution) if brief else "")
    if not brief:
        for number, step in enumerate(solution["steps"], 1):
            _show_step(number, step)
    if count := solution.get("path_count"):
        shown = f", the first {len(solution['paths']):,} shown" if count > len(solution["paths"]) else ""
        line("" if brief else "\n", f"{counted(count, 'shortest path')}{shown}:")
        for path in solution["paths"]:
            line("  ", " → ".join(path))
    _show_trace(solution)
    if not brief:
        line("\n", (f"{_cost(solution)}\n{solution['note']}", "dim"))


def show_comparison(solutions: list["Solution"]) -> None:
    line((f"{solutions[0]['start']} to {solutions[0]['goal']}", "bold"), "\n")
    for solution in solutions:
        line((f"{solution['algorithm']:<7}", "dim"), " → ".join(solution["path"] or [solution["reason"] or ""]))
        _show_trace(solution)
    line()
    table(
        ["Player", "May know", "Clicks", "Fetches", "Round trips", "Seconds"],
        [(s["algorithm"], s["knows"], s["clicks"], s["fetches"], s["round_trips"], s["seconds"]) for s in solutions],
    )
    line("\n", (solutions[0]["note"], "dim"))


def _show_headline(solution: "Solution", cost: str) -> None:
    if solution["path"] and solution["clicks"] is not None:
        outcome = (" → ".join(solution["path"]), "bold"), f"  ({counted(solution['clicks'], 'click')})"
    else:
        verdict = "No path" if solution["status"] == "no_path" else "Out of fetches"
        outcome = (f"{verdict} from {solution['start']} to {solution['goal']}.", "bold"), f" {solution['reason']}"
    line(*outcome, (cost and f"  {cost}", "dim"))


def _show_step(number: int, step: "Step") -> None:
    anchor, context, at = step["anchor"] or step["to"], step["context"], step["anchor_start"]
    place = f" under {step['section']}" if step["section"] else ""
    if step["origin"] not in (None, "prose"):
        place += f", in a {step['origin']}"
    line("\n" if number == 1 else "", f"{number}. On {step['from']}, click “", (anchor, "cyan"), f"”{place}")
    if context and at is not None:
        line("   ", context[:at], (anchor, "cyan underline"), context[at + len(anchor) :])
    if step["url"]:
        line("   ", (step["url"], "dim"))


def _show_trace(solution: "Solution") -> None:
    for number, title in enumerate(solution.get("trace", []), 1):
        line((f"  fetch {number}: ", "dim"), title)


def _cost(solution: "Solution") -> str:
    fetches, trips = counted(solution["fetches"], "fetch", "fetches"), counted(solution["round_trips"], "round trip")
    downloads = solution["download_seconds"]
    online = "" if downloads is None else f"; {downloads:,.2f} s at one download a fetch"
    return f"{solution['algorithm']}: {fetches} in {trips}, {solution['seconds']:.3f} s{online}."

"""The rest of the HTTP API on a trained wiki, with one client and another random game for each request."""

from benchmarks.client import Question, ask, report_answers, url
from benchmarks.routes import titled_routes
from services.page import page
from store.wiki import Wiki

REQUESTS = 30


def run(wiki: Wiki, port: int) -> None:
    rounds = [_questions(wiki, route) for route in titled_routes(wiki, REQUESTS)]
    for job in rounds[0]:
        report_answers(job, ask(port, (questions[job] for questions in rounds)))


def _questions(wiki: Wiki, route: list[str]) -> dict[str, Question]:
    start, goal = route[0], route[-1]
    addresses = {
        "info": url("info"),
        "page": url("page", title=start),
        "solve, all paths": url("solve", start=start, goal=goal, all=True),
        "solve, astar": url("solve", start=start, goal=goal, algorithm="astar"),
        "map": url("map", start=start, goal=goal),
        "steps": url("steps", title=route),
        "attempt, ucs": url("attempt", start=start, goal=goal, algorithm="ucs"),
        "attempt, greedy": url("attempt", start=start, goal=goal, algorithm="greedy"),
        "moves": url("moves", title=start, goal=goal),
        "hint": url("hint", title=start, goal=goal),
        "challenge": url("challenge"),
        "check": url("check", title=route),
        "suggest": url("suggest", title=start),
        "suggest/to": url("suggest/to", title=goal),
    }
    draft = Question(url("suggest"), body={"text": page(wiki, start)["text"]})
    return {f"GET /api/{job}": Question(address) for job, address in addresses.items()} | {"POST /api/suggest": draft}

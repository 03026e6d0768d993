"""The bare command: each patent's method on a bundled set, on one screen."""

from refimpl import case_based, cost_sensitive, uncertain
from refimpl.core.numerals import show_rounded
from refimpl.methods import AnyModel
from refimpl.read import read_params, read_table
from refimpl.show.text import to_text
from refimpl.toys import FOLDER


def tour(prog: str) -> str:
    """The whole tour. Every tree and figure in it is computed."""
    return "\n\n".join([_cost_sensitive(), _case_based(), _uncertain(), _next_steps(prog)])


def _cost_sensitive() -> str:
    costs = read_params(f"{FOLDER}/clinic.toml")
    model = cost_sensitive.fit(read_table(f"{FOLDER}/clinic.csv"), **costs)
    query = {"fever": "yes", "crp": "25"}
    answer = model.predict(query)
    title = "1. cost-sensitive, on clinic: two cheap tests spare the scan, which costs 100"
    return _stop(title, model, query, f"{answer.label}, for tests that cost {answer.test_cost}")


def _case_based() -> str:
    model = case_based.fit(read_table(f"{FOLDER}/pumps.csv"))
    query = {"noise": "none", "heat": "45", "pressure": "3"}
    answer, ids = model.predict(query), model.table.ids or ()
    voters = ", ".join(ids[neighbour.case] for neighbour in answer.nearest)
    title = "2. case-based, on pumps: the tree finds a cluster, whose nearest cases vote"
    return _stop(title, model, query, f"{answer.label}, by the votes of {voters}")


def _uncertain() -> str:
    model = uncertain.fit(read_table(f"{FOLDER}/birds.csv"))
    query = {"wingspan": "26..30", "weight": "16..24"}
    answer = model.predict(query)
    chance = answer.probabilities[answer.label]
    title = "3. uncertain, on birds: an interval goes down every branch that it overlaps"
    result = f"{answer.label}, with probability {chance} ≈ {show_rounded(chance, 2)}"
    return _stop(title, model, query, result)


def _stop(title: str, model: AnyModel, query: dict[str, str], result: str) -> str:
    asked = ", ".join(f"{name} {value}" for name, value in query.items())
    lines = [*to_text(model).split("\n"), f"{asked} ⇒ {result}"]
    return "\n".join([title, *(f"   {line}" for line in lines)])


def _next_steps(prog: str) -> str:
    return (
        f"Next: {prog} explain cost-sensitive clinic   (every score)\n"
        f"      {prog} fit c45 YOUR.csv\n"
        f"      {prog} --help"
    )

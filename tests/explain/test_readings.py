"""Under any reading, an explanation gives the formulas in use, and says nothing that is false."""

from fractions import Fraction

import pytest

from refimpl import explain, explain_query, fit, readings, to_html
from refimpl.core.decisions import Check, check, choose, largest, smallest
from refimpl.core.steps import METHODS, Reading, catalogue_of
from refimpl.exact import log2
from tests.explain.models import BIRD, PUMP, clinic, flat, toy
from tests.tables import random_rows, table

TWINS = table("nn", ["ppA", "ppA", "qqB", "qqB", "qqA"])
QUERIES = {"case-based": PUMP, "uncertain": BIRD, "c45": {}, "cost-sensitive": {}}


def fitted(method, reading, **params):
    params["reading"] = reading
    return clinic(**params) if method == "cost-sensitive" else toy(method, **params)


def told(model):
    return flat(explain(model) + "\n" + explain_query(model, QUERIES[model.method]))


def objective(g, test_cost, cost_ratio):
    """f = g / (1 + T + M)"""
    return g / (1 + test_cost + cost_ratio)


def entropy(counts):
    """H = 1 − Σ p²"""
    return 1 - sum(Fraction(count, sum(counts)) ** 2 for count in counts if count)


def test_a_users_formula_is_shown_as_theirs():
    text = told(model := clinic(reading=objective))
    best = model.tree.why.choice.winner
    assert f"{float(best.objective):.4g} f = g / (1 + T + M) [yours: objective]" in text
    assert "2^g" not in text
    assert 'data-standing="yours: objective"' in to_html(model)


def test_a_named_reading_is_shown_by_its_name():
    assert "[reading cost-sensitive-quotient]" in told(clinic(reading="cost-sensitive-quotient"))


def test_a_step_without_a_docstring_gets_no_formula_of_ours():
    text = told(clinic(reading={"average_gain": lambda branches: len(branches)}))
    assert "average_gain(…), which has no docstring [yours: average_gain]" in text
    assert "β ×" not in text
    assert "the entropy of the node's own rows" not in text


@pytest.mark.parametrize(
    ("method", "gini"),
    [("c45", "45/98"), ("cost-sensitive", "4/9"), ("uncertain", "1/2"), ("case-based", "21/32")],
)
def test_a_replaced_entropy_gives_every_figure(method, gini):
    text = told(fitted(method, entropy))
    assert gini in text.partition("Node 0")[2].partition("by the formula")[2][:120]
    assert "H = 1 − Σ p² [yours: entropy]" in text
    assert "log₂ p" not in text
    assert "bits" not in text
    assert "(with entropy replaced)" in text


@pytest.mark.parametrize("method", METHODS)
def test_no_replaced_step_keeps_its_old_words(method):
    steps = {step.__name__: step for step in catalogue_of(method)}
    lines = {name: flat(step.__doc__.strip().partition("\n")[0]) for name, step in steps.items()}
    shown = [name for name in steps if lines[name] in told(fitted(method, None))]
    assert len(shown) > 15
    for name in shown:

        def same(*inputs, default=steps[name]):
            """Our own words."""
            return default(*inputs)

        text = told(fitted(method, Reading("mine", {name: same}, [method], shipped=True)))
        assert f"{name}: Our own words. [reading mine]" in text
        assert lines[name] not in text


def test_a_replaced_tie_break():
    def choose_attribute(scores):
        """The later attribute wins a tie."""
        return choose(scores[::-1], largest("objective"))

    text = flat(explain(fit("cost-sensitive", TWINS, reading=choose_attribute), node=0))
    assert "the rule picks: a1. The rule: The later attribute wins a tie. [yours" in text
    assert "earlier attribute" not in text


def test_a_replaced_criterion():
    cheapest_first = {"choose_attribute": lambda scores: choose(scores, smallest("split_cost"))}
    assert "scan wins with the smallest split cost" in told(clinic(reading=cheapest_first))


@pytest.mark.parametrize("method", METHODS)
def test_a_replaced_label(method):
    def majority(counts):
        """The rarest class."""
        return counts.index(min(counts))

    text = told(fitted(method, majority))
    assert "Its class comes from: The rarest class. [yours: majority]" in text
    assert "most common" not in text


def test_a_replaced_stopping_rule():
    def pruning_rules(masses, totals, min_support, purity, depth):
        """Stop where the support is high, or at depth 1."""
        return [check("support", max(masses), ">", 5), Check("depth", depth == 1)]

    model = toy("uncertain", reading=pruning_rules)
    assert "It is a leaf: the rule depth." in told(model)
    assert "support 5 > 5 no" in told(model)
    high = {"pruning_conditions": lambda support: [check("support", support, "≥", Fraction(1, 2))]}
    model = clinic(reading=high)
    assert "the rule support. What holds: support (2/3 ≈ 0.6667 ≥ 1/2" in told(model)
    assert "too little" not in told(model) + str(model)


def test_replaced_probabilities_are_not_added_up():
    def probabilities(weights, leaves):
        """The heaviest leaf decides."""
        counts = leaves[weights.index(max(weights))]
        return [Fraction(count) / sum(counts) for count in counts]

    text = flat(explain_query(toy("uncertain", reading=probabilities), BIRD))
    assert "The heaviest leaf decides. [yours: probabilities]" in text
    assert "to P(" not in text


def test_a_tie_that_is_not_proved_says_so():
    def objective(g, test_cost):
        return log2(log2(9)) if test_cost == 1 else 1 + log2(log2(3))

    model = fit("cost-sensitive", TWINS, reading=objective, tests={"a0": {"cost": 2}})
    text = flat(explain(model, node=0))
    assert "a0 and a1 tie for the largest f, 1.664: they agree to 200 digits, but" in text
    assert "not proved" not in explain(fit("cost-sensitive", TWINS))


@pytest.mark.filterwarnings("ignore::refimpl.RefimplWarning")
@pytest.mark.parametrize("name", readings.names())
def test_every_named_reading_on_random_tables(name):
    for seed in range(6):
        method = readings.shipped(name).methods[0]
        kinds, rows = random_rows(seed, uncertain=method == "uncertain")
        model = fit(method, table(kinds, rows), reading=name)
        assert f"Readings in force: {name}" in to_html(model, query=[None, *rows[0][1:-1]])


@pytest.mark.parametrize("method", ["cost-sensitive", "case-based", "uncertain"])
def test_a_node_alone_marks_our_readings_as_ours(method):
    model = fitted(method, None)
    step = "cluster_rules" if method == "case-based" else "objective"
    assert f"{model.steps.formula(step)} [reading]" in flat(explain(model, node=0))


def test_a_gain_stands_below_the_entropy_that_it_starts_from():
    model = clinic(reading="cost-sensitive-whole-entropy", objective="gain")
    node = next(i for i, each in enumerate(model.tree.walk()) if i and each.split)
    lines = explain(model, node=node).splitlines()
    h, left, gain = (
        Fraction(next(line for line in lines if formula in line).split()[0])
        for formula in ("H = −Σ", "entropy left = Σ", "gain = H")
    )
    assert float(h - left) == pytest.approx(float(gain), abs=2e-4)


def test_a_leaf_with_no_candidate_is_not_blamed_on_a_replaced_rule():
    assert "nothing to split on" in str(toy("uncertain", reading="uncertain-depth"))


def test_a_contest_that_nobody_enters_gives_the_rule_of_entry():
    rows = ["pA", "pA", "pB", "qA", "qB", "qB"]
    model = fit("case-based", table("n", rows), reading="case-based-ratio-threshold")
    assert "No feature takes part. S23: a feature takes part if" in flat(explain(model, node=0))

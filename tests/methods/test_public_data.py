"""The methods on public data sets, and C4.5 against the trees that Weka's J48 prints for them."""

import re
from fractions import Fraction

import pytest

import refimpl
from refimpl import c45, case_based, cost_sensitive, read_params, read_table, uncertain

UCI = [
    *["contact-lenses", "credit-g", "diabetes", "glass", "hypothyroid", "iris", "labor", "letter"],
    *["mushroom", "segment", "soybean", "vote", "weather.nominal", "weather.numeric", "wine"],
]
J48_LINE = re.compile(r"((?:\|   )*)(.+?) (<=|>|=) (.+?)(?:: (.+) \(([\d.]+)(?:/([\d.]+))?\))?")


def read_uci(folder, name):
    return read_table(folder / "arff" / f"{name}.arff", target="class" if name == "wine" else None)


def j48_lines(text):
    for line in text.split("\n\n")[1].splitlines():
        indent, name, sign, value, label, weight, errors = J48_LINE.fullmatch(line).groups()
        value = value if sign == "=" else Fraction(value)
        yield (len(indent) // 4, name, sign, value, label), [float(weight or 0), float(errors or 0)]


def our_lines(node, schema, depth=0):
    name, _, values = schema.attributes[node.split.attribute]
    for branch, child in enumerate(node.children):
        test = ("=", values[branch]) if values else (("<=", ">")[branch], round(node.split.cut, 6))
        if child.split:
            yield (depth, name, *test, None), [0, 0]
            yield from our_lines(child, schema, depth + 1)
        else:
            weights = [float(child.weight), float(child.weight - max(child.counts))]
            yield (depth, name, *test, schema.classes[child.label]), weights


@pytest.mark.parametrize("kind", ["pruned", "unpruned"])
@pytest.mark.parametrize("name", UCI)
def test_c45_gives_wekas_tree(public_data, name, kind):
    printed = (public_data / "j48" / f"{name}.{kind}.txt").read_text()
    if name == "diabetes":
        # J48's float midpoint of 0.557 and 0.565 falls just below the training value 0.561.
        printed, changes = re.subn(r"(pedi (?:<=|>) 0\.56)\b", r"\g<1>1", printed)
        assert changes == 2
    model = c45.fit(read_uci(public_data, name), min_gap="1e-5", prune=kind == "pruned")
    for ours, wekas in zip(our_lines(model.tree, model.schema), j48_lines(printed), strict=True):
        assert ours[0] == wekas[0]
        assert ours[1] == pytest.approx(wekas[1], abs=0.00501)


def accuracy(model, table, step=1):
    rows = range(0, len(table), step)
    predicted = [model.predict_values(table.values(row)).label for row in rows]
    return sum(map(str.__eq__, predicted, [table.cells(row)[-1] for row in rows])) / len(rows)


def beats_the_largest_class(model, table, step=1):
    return accuracy(model, table, step) > max(model.tree.counts) / len(table)


@pytest.mark.parametrize("name", ["bupa", "heart", "hepatitis", "pima", "thyroid"])
def test_the_cost_sensitive_tree(public_data, name):
    table = read_table(public_data / "costs" / f"{name}.arff")
    model = cost_sensitive.fit(table, **read_params(public_data / "costs" / f"{name}.toml"))
    assert beats_the_largest_class(model, table)


@pytest.mark.parametrize("name", ["vote", "glass", "credit-g"])
def test_the_case_based_classifier(public_data, name):
    table = read_uci(public_data, name)
    assert beats_the_largest_class(case_based.fit(table), table)


@pytest.mark.parametrize("split", ["segments", "binary"])
@pytest.mark.parametrize("name", ["cars", "car_models", "china_temp", "water_flow"])
def test_the_uncertain_tree_and_its_saved_model(public_data, tmp_path, name, split):
    table = read_table(public_data / "interval" / f"{name}.csv")
    model = uncertain.fit(table, split=split)
    assert beats_the_largest_class(model, table, step=1 + len(table) // 100)

    refimpl.save_model(model, tmp_path / "model.json")
    loaded = refimpl.load_model(tmp_path / "model.json")
    for old, new in zip(model.tree.walk(), loaded.tree.walk(), strict=True):
        assert (new.counts, new.split, new.label) == (old.counts, old.split, old.label)
    for row in range(0, len(table), 1 + len(table) // 10):
        old, new = (each.predict_values(table.values(row)) for each in (model, loaded))
        assert new.label == old.label
        assert [*map(float, new.probabilities.values())] == [
            *map(float, old.probabilities.values())
        ]


def test_fungi_is_refused_for_its_reversed_interval(public_data):
    with pytest.raises(refimpl.RefimplError, match=r"line 19\b.*lo > hi"):
        read_table(public_data / "interval" / "fungi.csv")

"""What the pictures hold. `test_browser` checks how they look."""

import shutil
import subprocess
from xml.etree import ElementTree

import pytest

from refimpl import RefimplError, fit, intervals_svg, neighbours_svg, to_dot, to_svg
from refimpl.show.colours import colour
from tests.explain.models import LABELS, PUMP, awkward, clinic, toy
from tests.tables import table


def shapes(picture, tag):
    return ElementTree.fromstring(picture).findall(f".//{{*}}{tag}")


def words(picture):
    return [each.text for each in shapes(picture, "text")]


def test_a_node_shows_its_shares_and_its_cost():
    picture = to_svg(clinic())
    root = next(each for each in shapes(picture, "g") if each.get("data-kind"))
    _, healthy, sick = root.findall("{*}rect")
    assert float(healthy.get("width")) / float(sick.get("width")) == pytest.approx(2, abs=0.02)
    assert {"fever?", "test costs 1", "test costs 10", "≤ 15", "(missing)"} <= set(words(picture))


def test_pruned_and_blank_leaves_look_different():
    groups = [g for g in shapes(to_svg(clinic(min_support="1/3")), "g") if g.get("data-kind")]
    borders = {g.get("data-kind"): g.find("{*}rect").get("stroke-dasharray") for g in groups}
    assert len({borders[kind] for kind in ("leaf", "pruned", "blank")}) == 3


def test_a_tree_that_is_too_wide_becomes_an_outline():
    assert "yes" in words(to_svg(clinic()))
    assert "yes:" in words(to_svg(clinic(), width=200))


def test_pictures_can_share_a_page_and_show_in_jupyter():
    pumps, birds = toy("case-based"), toy("uncertain")
    for picture in (to_svg(pumps), intervals_svg(birds), neighbours_svg(pumps, PUMP)):
        assert " id=" not in picture
        assert "<style" not in picture
        assert picture._repr_svg_() == picture
    assert pumps._repr_svg_() == to_svg(pumps)


def test_intervals_are_to_scale():
    picture = intervals_svg(toy("uncertain"), "weight")
    larks = [
        r for r in shapes(picture, "rect") if r.get("fill") == colour(1) and r.get("fill-opacity")
    ]
    lengths = sorted(float(each.get("width")) for each in larks)
    assert [round(length / lengths[0], 2) for length in lengths] == [1, 1, 1, 2, 2]
    assert {"b10", "14", "18", "22", "26"} <= set(words(picture))
    assert "weight" in words(intervals_svg(toy("uncertain"), node=1))


def test_a_picture_of_many_rows_draws_a_sample_with_the_cut():
    rows = [[(i, i + 3), "AB"[i >= 185]] for i in range(400)]
    model = fit("uncertain", table("u", rows), split="binary")
    assert {"134 of 400 rows", str(model.tree.split.cut)} <= set(words(intervals_svg(model)))


def test_neighbours_are_to_scale():
    picture = neighbours_svg(fit("case-based", table("x", ["0A", "2A", "8A"]), k=2), [0])
    at_0, at_2, at_8 = (float(dot.get("cx")) for dot in shapes(picture, "circle"))
    assert (at_2 - at_0) / (at_8 - at_0) == pytest.approx(1 / 4, abs=0.01)
    assert {"row 1 · 0.25", "voters: 2"} <= set(words(picture))


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        (lambda: intervals_svg(toy("c45")), "only an uncertain tree"),
        (lambda: intervals_svg(toy("uncertain"), "wieght"), "did you mean 'weight'"),
        (lambda: intervals_svg(fit("uncertain", table("n", ["pA"]))), "no attribute holds"),
        (lambda: intervals_svg(fit("uncertain", table("u", [[None, "A"]]))), "no row at node 0"),
        (lambda: neighbours_svg(toy("c45"), {}), "only a case-based model"),
    ],
)
def test_refusals(draw, message):
    with pytest.raises(RefimplError, match=message):
        draw()


def test_labels_stay_text_in_svg():
    picture = to_svg(awkward("cost-sensitive"), width=9999)
    assert {*LABELS[:3], "two\\nlines\\x1b[0m"} <= set(words(picture))
    assert LABELS[3] in words(picture)


def test_labels_stay_text_in_graphviz():
    if not (dot := shutil.which("dot")):
        pytest.skip("Graphviz is not on PATH")
    source = to_dot(awkward("cost-sensitive", [*LABELS, ""])).encode()
    done = subprocess.run([dot, "-Tsvg"], input=source, capture_output=True, check=True)
    assert b"Warning" not in done.stderr
    assert {*LABELS[:2], "two\\nlines\\x1b[0m", "test costs 1"} <= set(words(done.stdout))
    assert any(line.startswith("\\N ") for line in words(done.stdout))

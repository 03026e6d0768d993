"""Models that each format version saved still open. The files beside this one never change."""

from pathlib import Path

import pytest

from refimpl import RefimplError, load_model, read_queries
from refimpl.saved import VERSION

PREDICTIONS = {
    "c45": ({"outlook": "rainy", "windy": "true"}, "no"),
    "cost-sensitive": ({"fever": "yes", "crp": 25}, "sick"),
    "case-based": ({"noise": "none", "heat": 45, "pressure": 3}, "seal"),
    "uncertain": ({"wingspan": (26, 30), "weight": (16, 24)}, "lark"),
}


@pytest.mark.parametrize("version", range(1, VERSION + 1))
@pytest.mark.parametrize("method", PREDICTIONS)
def test_a_saved_model_opens_and_predicts(method, version):
    model = load_model(Path(__file__).with_name(f"version-{version}") / f"{method}.json")
    query, label = PREDICTIONS[method]
    assert (model.method, model.predict(query).label) == (method, label)


def test_version_1_reads_queries_as_it_did():
    old, new = (
        load_model(Path(__file__).with_name(f"version-{n}") / "case-based.json") for n in (1, 2)
    )
    rows = [{"noise": "none", "heat": "5/2", "pressure": "300%"}]
    assert read_queries(rows, old).values[0][1:3] == (2.5, 3)
    with pytest.raises(RefimplError, match="may or may not be a fraction"):
        read_queries(rows, new)

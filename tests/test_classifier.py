"""`Classifier`, under the real scikit-learn."""

import pickle
import subprocess
import sys
from pathlib import Path

import pytest

from refimpl import Classifier, RefimplError, fit, make_table
from refimpl.methods import METHODS

np = pytest.importorskip("numpy")
pd = pytest.importorskip("pandas")
pl = pytest.importorskip("polars")
pytest.importorskip("sklearn")

from sklearn import base, datasets, model_selection, pipeline, preprocessing  # noqa: E402

X, Y = (part[::2] for part in datasets.load_iris(return_X_y=True, as_frame=True))
SETUPS = {"uncertain": {"split": "binary"}, "case-based": {"k": 3}}
GRIDS = {
    "c45": {"min_rows": np.array([2, 60])},
    "cost-sensitive": {"min_support": np.array([0.01, 1], dtype="float32")},
    "case-based": {"k": np.array([3, 60]), "min_cases": [75], "select_features": [np.False_]},
    "uncertain": {"min_mass": np.array([2, 60])},
}


@pytest.fixture(params=METHODS)
def classifier(request):
    return Classifier(request.param, **SETUPS.get(request.param, {}))


def test_clone_and_cross_validation(classifier):
    twin = base.clone(classifier.fit(X, Y))
    assert twin.get_params() == classifier.get_params() and not hasattr(twin, "model_")
    assert base.is_classifier(twin)  # so the folds are stratified, though the rows are sorted
    assert model_selection.cross_val_score(twin, X, Y, cv=3, error_score="raise").mean() > 0.85


def test_a_pipeline_in_a_grid_search(classifier):
    steps = [("scale", preprocessing.StandardScaler()), ("tree", classifier)]
    grid = {f"tree__{name}": values for name, values in GRIDS[classifier.method].items()}
    search = model_selection.GridSearchCV(pipeline.Pipeline(steps), grid, cv=3, error_score="raise")
    good, poor = search.fit(X, Y).cv_results_["mean_test_score"]
    assert good > 0.85 and poor < 0.7
    assert search.score(X, Y) > 0.9


@pytest.mark.parametrize(("scoring", "y"), [("roc_auc", Y == 2), ("roc_auc_ovr", Y * 5)])
def test_roc_auc(classifier, scoring, y):
    how = {"cv": 3, "scoring": scoring, "error_score": "raise"}
    assert model_selection.cross_val_score(classifier, X, y, **how).mean() > 0.85


def test_probabilities_follow_classes(classifier):
    y = Y * 5  # as text, 10 would come before 5
    chances = classifier.fit(X, y).predict_proba(X)
    assert classifier.classes_.tolist() == [0, 5, 10]
    assert np.allclose(chances.sum(axis=1), 1)
    chosen = classifier.predict(X)[:, None] == classifier.classes_
    assert (chances[chosen] == chances.max(axis=1)).all()


def test_pickling(classifier):
    chances = classifier.fit(X, Y).predict_proba(X)
    assert (pickle.loads(pickle.dumps(classifier)).predict_proba(X) == chances).all()


@pytest.mark.parametrize(
    "labels", [(10, 2), ("NA", "-"), (True, False), (1.0, 2.5), ("Yes", "yes"), (1, "a")]
)
def test_labels_come_back_as_they_went_in(labels):
    y = [labels[0], labels[0], labels[1], labels[1]]
    predicted = Classifier("c45").fit([[1], [2], [3], [4]], y).predict([[1], [2], [3], [4]])
    assert [(each, type(each)) for each in predicted.tolist()] == [(each, type(each)) for each in y]


def test_every_kind_of_x_gives_one_tree():
    tree = str(fit("c45", make_table(X.assign(target=Y))))
    forms = [X, X.astype("float32"), pl.DataFrame(X.to_dict("list")), X.to_dict("records")]
    assert {str(Classifier("c45").fit(form, Y).model_) for form in forms} == {tree}


def test_columns_go_by_name_or_else_in_the_order_of_fit():
    named = X.assign(sample_id=range(len(X))).iloc[:, ::-1]
    with pytest.warns(match="'sample_id' names the rows"):
        fitted = Classifier("c45").fit(named, Y)
    assert fitted.score(X, Y) == fitted.score(named.to_numpy(), Y) > 0.9
    assert fitted.predict([[None] * 5]).tolist() == [0]
    with pytest.raises(RefimplError, match="X has 4 columns, but `fit` had 5"):
        fitted.predict(X.to_numpy())


def test_sparse_input_and_reading_options():
    words, y = [["a"], ["a"], ["b"], ["b"], ["-"]], [0, 0, 1, 1, 1]
    hot = pipeline.make_pipeline(preprocessing.OneHotEncoder(), Classifier("c45"))
    assert hot.fit(words, y).score(words, y) == 1
    model = Classifier("c45", missing="-").fit(words, y).model_
    assert model.schema.attributes[0].values == ("a", "b")


def test_a_reading_is_a_parameter():
    def entropy(counts):
        return 0

    fitted = base.clone(Classifier("c45", reading=entropy)).fit(X, Y)
    assert "entropy" in fitted.model_.steps.replaced and len(set(fitted.predict(X))) == 1


@pytest.mark.parametrize(
    ("action", "message"),
    [
        (lambda: Classifier("c45").predict(X), "not fitted"),
        (lambda: Classifier("c54").fit(X, Y), "did you mean 'c45'"),
        (lambda: Classifier("c45").set_params(min_row=1).fit(X, Y), "did you mean 'min_rows'"),
        (lambda: Classifier("c45").fit(X, Y[:3]), "X has 75 rows, but y has 3"),
        (lambda: Classifier("c45").fit(X, X.iloc[:, 2]), "y holds measurements"),
        (lambda: Classifier("c45").fit([[1], [2]], [1, "1"]), "1 and '1' read alike"),
        (lambda: Classifier("c45").fit(X, X), "y: expected a list"),
        (lambda: Classifier("c45").fit(Y, Y), "row 0: expected a list"),
    ],
)
def test_refusals(action, message):
    with pytest.raises(RefimplError, match=message):
        action()


def test_it_needs_no_numpy():
    script = (
        "import refimpl, sys; c = refimpl.Classifier('c45').fit([[1], [2], [3], [4]], [0, 0, 1, 1])"
        "; print(c.predict([[4]]), c.predict_proba([[4]]), c.classes_, 'numpy' in sys.modules)"
    )
    done = subprocess.check_output([sys.executable, "-c", script], cwd=Path(__file__).parents[1])
    assert done.strip() == b"[1] [[0.0, 1.0]] [0, 1] False"

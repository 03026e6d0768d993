"""`python contestants.py NAME FILE.csv`: what a user's script would do, and the seconds in `fit`.

Each reads the table, fits a tree and prints it. The timed part starts from rows in memory, and
includes encoding them, but no imports. This file runs in the peers' environment.
"""

import sys
import time
from pathlib import Path


def frame(path):
    import pandas

    data = pandas.read_csv(path, keep_default_na=False, true_values=[], false_values=[])
    words = data.select_dtypes(exclude="number").columns
    return data.astype(dict.fromkeys(words, object))


def refimpl(path):
    import csv
    import gc

    from refimpl import Table, c45, read_table

    schema = read_table(path).schema
    c45.fit(read_table("weather"))  # imports the stand-ins
    with Path(path).open(newline="") as file:
        rows = [[None if cell == "?" else cell for cell in row] for row in csv.reader(file)][1:]
    yield
    model = c45.fit(Table(schema, rows))
    gc.collect(0)
    yield
    print(model)


def id3(path):
    from id3 import Id3Estimator, export_text

    data = frame(path)
    x, y = data.iloc[:, :-1].to_numpy(), data.iloc[:, -1].to_numpy()
    yield
    model = Id3Estimator(gain_ratio=True).fit(x, y)
    yield
    print(export_text(model.tree_, list(data.columns)))


def chefboost(path):
    from chefboost import Chefboost

    sys.path.append(".")  # it writes its tree as a module in the working folder, and imports that
    data = frame(path)
    config = {"algorithm": "C4.5", "max_depth": 5, "enableParallelism": False}
    yield
    Chefboost.fit(data, config, target_label=data.columns[-1], silent=True)
    yield


def sklearn(path):
    from pandas import get_dummies
    from sklearn.tree import DecisionTreeClassifier, export_text

    data = frame(path)
    yield
    x = get_dummies(data.iloc[:, :-1])
    model = DecisionTreeClassifier(criterion="entropy", random_state=0).fit(x, data.iloc[:, -1])
    yield
    print(export_text(model, feature_names=list(x.columns), max_depth=200))


if __name__ == "__main__":
    moments = [time.perf_counter() for _ in globals()[sys.argv[1]](sys.argv[2])]
    print(f"\n{moments[1] - moments[0]}")

"""Data frames, SciPy matrices, missing values and labels at the library's boundary."""

import gc
import pickle
import re
import weakref
from decimal import Decimal

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
import scipy.sparse
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import LogisticRegression

import core
from core.columns import column_notes
from playground import fit
from tests.core.problems import AND, SQUARE, XOR, clouds, line, lines, many_clouds

ENTRY_POINTS = [
    lambda X, y: core.fit(X, y, "fisher"),
    lambda X, y: core.train(X, y, "perceptron"),
    core.separability,
    core.mistake_bound,
]
DATES = np.array(["2020-01-01", "2020-01-02", "NaT", "2020-01-01"], "datetime64[D]")
ROW_2 = [False, False, True, False]
CELL_2_1 = np.outer(ROW_2, [False, True])


def create_frame(class_count=2):
    X, y = many_clouds(0, class_count, d=3, distance=4)
    return pd.DataFrame(X * [1, 10, 100], columns=["a", "b", "c"]), y


@pytest.mark.parametrize("class_count", [2, 3])
@pytest.mark.parametrize("convert", [pd.DataFrame, pa.Table.from_pandas])
def test_columns_are_matched_by_name(class_count, convert):
    frame, y = create_frame(class_count)
    model = pickle.loads(pickle.dumps(core.fit(convert(frame), y, "fisher")))
    expected = frame.to_numpy() @ model.weights.T + model.bias
    for X in convert(frame[["c", "a", "b"]]), frame.to_numpy(), pd.DataFrame(frame.to_numpy()):
        assert_allclose(model.scores(X), expected)
        assert_array_equal(model.predict(X), model.predict(frame))


def test_integer_column_names_and_feature_names_are_matched_too():
    frame, y = create_frame()
    X = frame.to_numpy()
    expected = core.fit(X, y, "fisher").scores(X)
    numbered = pd.DataFrame(X)
    assert_allclose(core.fit(numbered, y, "fisher").scores(numbered[[2, 0, 1]]), expected)
    named = core.fit(X, y, "fisher", feature_names=["a", "b", "c"])
    assert_allclose(named.scores(frame[["c", "a", "b"]]), expected)
    titled = core.fit(X, y, "fisher", feature_names=["Age", "Height", "Mass"])
    assert_allclose(titled.scores(frame), expected)


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        (["a", "b", "d"], "missing ['c']; unexpected ['d']"),
        (["a", "b"], "missing ['c']."),
        (["a", "b", "c", "d"], ": unexpected ['d']"),
        (["a", "a", "b"], "missing ['c']; unexpected ['a']"),
    ],
)
def test_other_columns_are_refused_by_name(columns, message):
    frame, y = create_frame()
    with pytest.raises(ValueError, match=re.escape(message)):
        core.fit(frame, y, "fisher").predict(frame.assign(d="text")[columns])


def test_repeated_column_names_must_keep_their_order():
    frame, y = create_frame()
    frame.columns = ["a", "a", "b"]
    model = core.fit(frame, y, "fisher")
    assert_allclose(model.scores(frame), model.scores(frame.to_numpy()))
    with pytest.raises(ValueError, match="repeated column names"):
        model.predict(frame[["b", "a"]])


def test_notes_use_the_names_of_a_frame():
    frame, y = create_frame()
    assert core.fit(frame.assign(year=7), y, "fisher").notes[0].startswith("“year” is constant")
    with pytest.raises(ValueError, match="feature_names must name each of the 3 columns"):
        core.fit(frame, y, "fisher", feature_names=["a"])


@pytest.mark.parametrize(
    "y",
    [
        *(
            ["a", "b", missing, "a"]
            for missing in (None, np.nan, np.float32("nan"), pd.NA, pd.NaT, Decimal("NaN"))
        ),
        ("a", "b", np.ma.masked, "a"),
        [["a"], ["b"], [np.nan], ["a"]],
        [b"a", b"b", np.nan, b"a"],
        [0, 1, np.nan, 0],
        [0, 0, None, 0],
        DATES,
        DATES - DATES[0],
        pd.Series(DATES).dt.tz_localize("UTC"),
        np.ma.array([0, 1, 1, 0], mask=ROW_2),
        np.ma.array(["a", "b", "b", "a"], mask=ROW_2),
        np.array(["a", "b", np.nan, "a"], np.dtypes.StringDType(na_object=np.nan)),
        *(pd.Series(["a", "b", None, "a"], dtype=kind) for kind in ("str", "string", "category")),
        *(
            pd.Series([0, 1, None, 0], dtype=kind)
            for kind in ("Int64", "boolean", "int64[pyarrow]")
        ),
        pd.DataFrame({"label": ["a", "b", None, "a"]}),
        pa.array(["a", "b", None, "a"]),
    ],
)
def test_a_missing_label_names_its_row(y):
    for enter in ENTRY_POINTS:
        with pytest.raises(ValueError, match=r"y\[2\] is a missing label"):
            enter(SQUARE, y)


def test_labels_that_only_resemble_missing_ones_are_classes():
    assert core.fit(SQUARE, ["nan", "nan", "nan", "x"], "svm").classes.tolist() == ["nan", "x"]
    unmasked = core.fit(np.ma.array(SQUARE), np.ma.array(AND, mask=False), "fisher")
    assert_array_equal(line(unmasked), line(core.fit(SQUARE, AND, "fisher")))


@pytest.mark.parametrize(
    "X",
    [
        *(
            [[0, 0], [0, 1], [1, bad], [1, 1]]
            for bad in (None, np.nan, pd.NA, pd.NaT, np.datetime64("NaT", "s"), "tall", 10**400)
        ),
        np.ma.array(SQUARE, mask=CELL_2_1),
        list(np.ma.array(SQUARE, mask=CELL_2_1)),
        np.c_[DATES[[0, 1, 0, 1]], DATES],
        pd.DataFrame({"a": DATES[[0, 1, 0, 1]] - DATES[0], "b": DATES - DATES[0]}),
        *(
            pd.DataFrame({"a": SQUARE[:, 0], "b": pd.array([0, 1, None, 1], dtype=kind)})
            for kind in ("Int64", "Float64", "boolean", "object")
        ),
        scipy.sparse.csc_array(np.where(CELL_2_1, np.nan, SQUARE)),
    ],
)
def test_a_missing_or_invalid_value_names_its_cell(X):
    model = core.fit(SQUARE, AND, "fisher")
    for enter in *ENTRY_POINTS, lambda X, _: model.predict(X):
        with pytest.raises(ValueError, match=r"X\[2, 1\] is"):
            enter(X, AND)


def test_complex_values_are_refused():
    for X in SQUARE + 1j, scipy.sparse.csr_array(SQUARE + 1j):
        with pytest.raises(ValueError, match="only real numbers"):
            core.fit(X, AND, "fisher")


@pytest.mark.parametrize("labels", [(0, 1), (1, 2), (False, True), ("no", "yes"), (-1.0, 1.0)])
def test_proofs_take_any_two_labels(labels):
    conjunction, parity = ([labels[int(sign > 0)] for sign in y] for y in (AND, XOR))
    for X in SQUARE.astype(int).tolist(), pd.DataFrame(SQUARE), scipy.sparse.csr_array(SQUARE):
        w, b = core.separability(X, conjunction).line
        assert_array_equal(np.sign(SQUARE @ w + b), AND)
        assert core.separability(X, parity).witness.tolist() == [0.5, 0.5]
        # R² = 3, and the best line is (2, 2, −3), so 1/γ² = 17.
        assert core.mistake_bound(X, conjunction).bound == pytest.approx(51)
        assert core.mistake_bound(X, parity) is None


@pytest.mark.parametrize("prove", [core.separability, core.mistake_bound])
def test_proofs_need_exactly_two_classes(prove):
    with pytest.raises(ValueError, match="two classes, and it has 3"):
        prove(SQUARE, [0, 1, 2, 2])
    with pytest.raises(ValueError, match="Every label in y is '1'"):
        prove(SQUARE, [1, 1, 1, 1])


@pytest.mark.parametrize(
    ("X", "y", "algorithm", "settings"),
    [
        (SQUARE, XOR, "svm", {"C": np.inf}),
        (SQUARE, XOR, "fisher", {}),
        (SQUARE, AND, "descent", {"loss": "perceptron"}),
        ([[0], [1], [2]], list("abc"), "svm", {"C": np.inf}),
    ],
)
def test_a_model_with_no_answer_raises_its_ending(X, y, algorithm, settings):
    model = core.fit(X, y, algorithm, **settings)
    for method in model.scores, model.predict:
        with pytest.raises(ValueError, match=re.escape(model.ending)):
            method(X)


def test_the_fit_command_prints_the_ending_when_there_is_no_answer(tmp_path, capsys):
    (tmp_path / "xor.csv").write_text("a,b,label\n0,0,n\n0,1,p\n1,0,p\n1,1,n\n", encoding="utf-8")
    assert fit.main([str(tmp_path / "xor.csv")]) == 2
    output, errors = capsys.readouterr()
    assert (output, errors.splitlines()) == ("", [core.fit(SQUARE, XOR, "fisher").ending])


@pytest.mark.parametrize("kind", ["csr_matrix", "csr_array", "csc_array", "coo_array", "dok_array"])
@pytest.mark.parametrize("algorithm", core.ALGORITHMS)
def test_scipy_matrices_give_the_dense_result(kind, algorithm):
    X, y = clouds(0, 20, 3)
    X = X.round().astype(np.int32)
    matrix = getattr(scipy.sparse, kind)(X)
    expected, model = (core.fit(rows, y, algorithm, epochs=3) for rows in (X, matrix))
    assert_allclose(model.scores(matrix), expected.scores(X), atol=1e-9)


def test_a_scipy_matrix_with_duplicates_is_summed_and_left_unchanged():
    values = np.array([1.0, 2, 3, 4])
    matrix = scipy.sparse.csr_array((values, [1, 0, 1, 0], [0, 3, 4]), shape=(2, 2))
    run = core.train(matrix, [0, 1], "perceptron")
    assert matrix.data.tolist() == [1, 2, 3, 4]
    matrix.data[:] = 0
    assert_array_equal(lines(run), lines(core.train([[2, 4], [4, 0]], [0, 1], "perceptron")))
    with pytest.raises(ValueError, match=r"its shape is \(2,\)"):
        core.fit(scipy.sparse.coo_array([1, 2]), [0, 1], "svm")


@pytest.mark.parametrize("class_weight", [{"b": 3, "a": 0.5, "c": 2}, {"b": 3}])
def test_class_weight_as_a_dict_agrees_with_scikit_learn(class_weight):
    X, codes = many_clouds(0, 3)
    y = np.array(list("abc"))[codes]
    model = core.fit(X, y, "logistic", penalty=0.1, class_weight=class_weight)
    expected = LogisticRegression(alpha=0.1 * len(X), class_weight=class_weight, tol=1e-10)
    assert_allclose(model.weights, expected.fit(X, y).coef_, atol=1e-5)
    with pytest.raises(ValueError, match="'d' is no class"):
        core.fit(X, y, "logistic", class_weight=class_weight | {"d": 1})


@pytest.mark.parametrize("row_count", [300, 20_000])
@pytest.mark.parametrize("has_constant", [False, True])
def test_a_model_is_independent_of_x_and_pickles_small(row_count, has_constant):
    X, y = clouds(0, row_count, 30)
    if has_constant:
        X[:, 4] = 7
    model, sample, reference = core.fit(X, y, "fisher"), X[:5].copy(), weakref.ref(X)
    X[:] = 0
    del X
    gc.collect()
    assert reference() is None
    pickled = pickle.dumps(model)
    assert len(pickled) < 2_000
    for found in model, pickle.loads(pickled):
        assert [note[:22] for note in found.notes] == ["“column 5” is constant"] * has_constant
        assert_allclose(found.scores(sample), sample @ model.weights + model.bias)


@pytest.mark.parametrize("seed", range(30))
def test_screening_a_sample_gives_the_notes_of_all_rows(seed):
    random = np.random.default_rng(seed)
    n, d = 10_000, 16
    X, y = clouds(seed, n, d)
    X *= 10 ** random.uniform(-3, 3, d)
    for j in random.choice(d, random.integers(1, 5), replace=False):
        sources, noise = X[:, random.choice(d, 3)], random.normal(size=n)
        X[:, j] = random.choice(
            [
                np.full(n, 3.0),
                1 + noise * 10 ** random.uniform(-8, -4),
                random.random(n) < random.choice([0.0005, 0.009, 0.012, 0.3]),
                np.arange(n) % 64 == 0,
                2 * sources[:, 0] + 1,
                (sources / (sources.std(axis=0) + 1e-9)).sum(axis=1) + noise * 1e-7,
            ]
        )
    names = [f"x{j}" for j in range(d)]
    model = core.fit(X, y, "perceptron", feature_names=names, start=(np.zeros(d), 0), epochs=1)
    assert model.notes == column_notes(X, names)

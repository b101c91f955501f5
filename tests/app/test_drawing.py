"""Drawn points under a test share, the spoiling settings and a change in the number of classes."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.app.asking import ask

X = np.random.default_rng(0).normal(size=(40, 2)).round(2)
LABELS = (X[:, 0] + X[:, 1] > 0).astype(int)
ENTRIES = [f"{i},{x1},{x2},{k}" for i, ((x1, x2), k) in enumerate(zip(X, LABELS, strict=True))]
SPLIT_ENTRY = "split:" + "".join(map(str, LABELS[:20]))


def open_drawing(entries=ENTRIES, **settings):
    link = {"data": "blank"} | {name: str(value) for name, value in settings.items()}
    return ask("opening", link, edits=";".join(entries), step=0)


def get_column(scene, name):
    return dict(zip(scene["points"]["ids"].tolist(), scene["points"][name].tolist(), strict=True))


def test_a_link_without_a_split_entry_keeps_its_released_split():
    held = open_drawing(holdout=0.3)["points"]["held"]
    assert np.flatnonzero(held).tolist() == [2, 8, 12, 14, 16, 17, 18, 19, 26, 27, 32, 33]


@given(
    st.sets(st.integers(0, 39)),
    st.sets(st.integers(0, 39)),
    st.sampled_from([0.1, 0.3, 0.5]),
    st.integers(0, 9),
)
def test_adding_erasing_and_relabelling_move_no_point_across_the_split(
    erased, relabelled, holdout, seed
):
    settings = {"holdout": holdout, "seed": seed}
    expected = get_column(open_drawing([SPLIT_ENTRY, *ENTRIES], **settings), "held")
    assert get_column(open_drawing(ENTRIES[:20], **settings), "held").items() <= expected.items()
    assert abs(sum(expected.values()) - 40 * holdout) <= 3
    edited = [
        f"{i},{x1},{x2},{LABELS[i] ^ (i in relabelled)}"
        for i, (x1, x2) in enumerate(X)
        if i not in erased
    ]
    actual = get_column(open_drawing([SPLIT_ENTRY, *edited, "40,0,0,1"], **settings), "held")
    assert actual.items() - expected.items() == {(40, actual[40])}


def test_wrong_labels_are_that_share_of_the_training_points():
    points = open_drawing(flip=0.25, holdout=0.3)["points"]
    is_flipped, is_test = points["k"] != LABELS, points["held"].astype(bool)
    assert is_flipped.sum() == round(0.25 * (~is_test).sum()) > 0
    assert not is_flipped[is_test].any()


def test_adding_a_point_changes_at_most_one_other_wrong_label():
    for count in range(10, 40):
        before, after = (
            open_drawing(ENTRIES[:size], flip=0.3)["points"]["k"] for size in (count, count + 1)
        )
        assert (before != after[:-1]).sum() <= 1


def test_outliers_are_moved_far_away():
    points = open_drawing(outliers=0.1)["points"]
    actual = np.c_[points["x1"], points["x2"]]
    is_moved = (actual != X).any(axis=1)
    assert is_moved.sum() == 4
    assert (np.linalg.norm(actual[is_moved], axis=1) > 4).all()


def test_the_unseen_part_is_kept_out_of_training():
    held = open_drawing(unseen=0.25)["points"]["held"]
    assert set(np.flatnonzero(held)) == set(np.argsort(X[:, 0])[30:])


def test_a_point_added_in_the_unseen_part_of_a_shape_is_kept_out_of_training():
    link = {"data": "overlap", "n": "20", "unseen": "0.3"}
    scene = ask("opening", link, edits="20,9,0,1;21,-9,0,1", step=0)
    assert scene["points"]["held"][-2:].tolist() == [1, 0]


@pytest.mark.parametrize(
    ("extra", "low", "high"), [("irrelevant", -0.4, 0.4), ("spurious", 0.8, 1)]
)
def test_the_last_feature_is_replaced(extra, low, high):
    scene = open_drawing(extra=extra)
    assert scene["data"]["features"][1] == f"{extra} feature"
    assert (scene["points"]["x2"] != X[:, 1]).all()
    assert low < np.corrcoef(scene["points"]["x2"], LABELS)[0, 1] < high


@pytest.mark.parametrize("count", [0, 1, 2])
def test_a_drawing_that_has_just_begun_opens_under_every_fault(count):
    faults = {"holdout": 0.5, "flip": 0.5, "outliers": 0.1, "unseen": 0.5, "extra": "spurious"}
    points = open_drawing(ENTRIES[:count], **faults)["points"]
    assert len(points["x2"]) == count and np.isfinite(points["x2"]).all()


def test_points_of_a_class_beyond_the_setting_are_hidden():
    entries = ["0,0,0,0", "1,1,1,2", "2,2,0,1"]
    scene = open_drawing(entries)
    assert (get_column(scene, "k"), scene["data"]["hiddenCount"]) == ({0: 0, 2: 1}, 1)
    assert get_column(open_drawing(entries, classes=3), "k") == {0: 0, 1: 2, 2: 1}

"""A valid setting that has no effect is reported, and one that has an effect is not."""

from urllib.parse import parse_qsl

import pytest

from playground.screen.visit import Visit


def get_complaints(query):
    visit = Visit()
    visit.change(dict(parse_qsl(query)), reset=True)
    return " ".join(visit.change_result.complaints)


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("algorithm=svm&rate=3", "rate has no effect with algorithm=svm."),
        ("data=iris&n=50", "n has no effect with data=iris."),
        ("data=reviews&outliers=0.1", "outliers has no effect on texts."),
        ("data=3d&degree=3", "degree has no effect with more than two features."),
        ("pairs=1", "pairs has no effect on data that is not text."),
        ("data=votes&pairs=1", "pairs has no effect on this example's fixed words."),
        ("data=classes&swap=1", "swap has no effect with more than two classes."),
        ("data=classes&class_weight=balanced", ""),
        ("data=blank&flip=0.2&classes=3&degree=2", ""),
        ("data=reviews&pairs=1&flip=0.1&algorithm=logistic&rate=2", ""),
    ],
)
def test_a_link_reports_the_settings_that_have_no_effect(query, expected):
    assert get_complaints(query) == expected


def test_a_setting_that_loses_its_effect_is_reported_once():
    visit = Visit()
    visit.change({"class_weight": "5"})
    visit.change({"data": "classes"})
    assert "class_weight has no effect" in visit.change_result.complaints[0]
    visit.change({"n": "50"})
    assert not visit.change_result.complaints

"""Settings that have a valid value but no effect on the current data or algorithm."""

from collections.abc import Iterable, Mapping

from core import ALGORITHMS
from playground.dataset import Dataset
from playground.settings.catalogue import FIELDS
from playground.settings.choices import Choices

NUMERIC_ONLY = ("outliers", "unseen", "extra")
_ALGORITHM_SETTINGS = {name for algorithm in ALGORITHMS.values() for name in algorithm.takes}


def find_ignored_settings(
    choices: Choices, dataset: Dataset, link_names: Iterable[str] = ()
) -> dict[str, str]:
    """Map each non-default setting that has no effect to a phrase that says where it has none.

    A setting outside `choices.names()` is normally one that is remembered for another data set or
    algorithm, so it is reported only if it is among `link_names`, the parameters of a URL.
    """
    active_names = choices.names()
    reasons: dict[str, str] = {}
    if dataset.texts is not None:
        reasons |= dict.fromkeys((*NUMERIC_ONLY, "maps", "degree", "standardise"), "on texts")
    else:
        reasons |= dict.fromkeys(("pairs", "weighting"), "on data that is not text")
        if len(dataset.features) > 2:
            reasons |= dict.fromkeys(("maps", "degree"), "with more than two features")
    if choices.source.terms:
        reasons |= dict.fromkeys(("pairs", "weighting"), "on this example's fixed words")
    if len(dataset.classes) > 2:
        reasons["swap"] = "with more than two classes"
        if choices["class_weight"] != "balanced":
            reasons["class_weight"] = "with more than two classes, unless it is balanced"
    reasons = {name: reason for name, reason in reasons.items() if name in active_names}
    for name in link_names:
        if name in FIELDS and name not in active_names:
            scope = "algorithm" if name in _ALGORITHM_SETTINGS else "data"
            reasons[name] = f"with {scope}={choices[scope]}"
    return {name: why for name, why in reasons.items() if choices[name] != choices.default(name)}


def describe_ignored_settings(reasons: Mapping[str, str]) -> list[str]:
    """One sentence for each entry of `find_ignored_settings`."""
    return [f"{name} has no effect {reason}." for name, reason in reasons.items()]

"""How each algorithm is told on the screen: its sentences, rules, layers and proofs."""

import numpy as np
from numpy.typing import NDArray

from core import Run
from playground.stories.class_fisher import ClassFisherStory
from playground.stories.class_perceptron import ClassPerceptronStory, ClassPocketStory
from playground.stories.classes import AgainstTheRestStory, SoftmaxStory
from playground.stories.descent import DeltaStory, DescentStory, LogisticStory, SoftmaxLineStory
from playground.stories.fisher import FisherStory
from playground.stories.newton import NewtonStory
from playground.stories.perceptron import PerceptronStory, PocketStory
from playground.stories.story import Story
from playground.stories.svm import SvmStory

STORIES: dict[str, type[Story]] = {
    "perceptron": PerceptronStory,
    "pocket": PocketStory,
    "delta": DeltaStory,
    "logistic": LogisticStory,
    "descent": DescentStory,
    "newton": NewtonStory,
    "svm": SvmStory,
    "fisher": FisherStory,
}


def story_of(algorithm: str, run: Run, rows: NDArray[np.integer]) -> Story:
    single = STORIES[algorithm](run, rows)
    match run.scheme:
        case "binary":
            return single
        case "fisher":
            return ClassFisherStory(run, rows, single)
        case "ovr":
            return AgainstTheRestStory(run, rows, single)
        case "softmax":
            return SoftmaxStory(run, rows, SoftmaxLineStory(run, rows) if run.schedule else single)
        case "perceptron":
            return (ClassPocketStory if single.moving else ClassPerceptronStory)(run, rows, single)

"""Every setting, under the name that it has in the URL."""

import math

from core import ALGORITHMS, LOSSES
from core.features import MAPS, MAX_DEGREE
from playground.data.sources import SOURCES
from playground.settings.fields import Choice, Field, Flag, Number, Several, Token, Weights
from playground.stories import STORIES
from playground.stories.story import LOSS_TITLES


def _ladder(lowest: int, highest: int) -> tuple[float, ...]:
    """1, 2, 5, 10, … between two powers of ten."""
    rungs = (float(f"{k}e{power}") for power in range(lowest, highest) for k in (1, 2, 5))
    return (*rungs, 10.0**highest)


def _tenths(highest: int) -> tuple[float, ...]:
    return tuple(k / 10 for k in range(10 * highest + 1))


MAX_CLASSES = 20
_SIZES = (4, 6, *map(int, _ladder(1, 5)))
_SHARES = (0.001, 0.005, 0.01, 0.02, *(k / 20 for k in range(1, 20)), 0.98, 0.99, 0.995, 0.999)
_SOME = tuple(k / 20 for k in range(11))
_BATCHES = (1, 2, 4, 8, 16, 32, 64, 128, "all")

_FIELDS = (
    Choice("data", "Data", "The points to learn from.", {k: v.title for k, v in SOURCES.items()}),
    Token("file", "File", "Which of the files kept in this browser to open."),
    Number("n", "Points", "How many points to generate.", 4, 100_000, _SIZES, whole=True),
    Number("noise", "Noise", "How widely each class is scattered.", 0, 10, _tenths(3)),
    Number("gap", "Gap", "How far apart the classes are set.", 0, 10, _tenths(5)),
    Number("balance", "Balance", "The share of points that are positive.", 0.001, 0.999, _SHARES),
    Number(
        "classes",
        "Classes",
        "How many classes there are.",
        2,
        MAX_CLASSES,
        tuple(range(2, MAX_CLASSES + 1)),
        whole=True,
    ),
    Number(
        "seed",
        "Seed",
        "The same seed gives the same points and the same shuffles.",
        0,
        2**32 - 1,
        whole=True,
        place="more",
    ),
    Flag("swap", "Swap the classes", "Make the other class the positive one.", place="more"),
    Flag(
        "standardise",
        "Standardise",
        "Train on columns with mean 0 and standard deviation 1. The plot keeps their own units.",
    ),
    Token("test", "Test set", "A second file, which is scored but not trained on."),
    Token("sheet", "Sheet", "Which sheet of the workbook holds the table."),
    Choice(
        "header",
        "First row",
        "Whether the first row names the columns.",
        {"auto": "Work it out", "yes": "Column names", "no": "Data"},
    ),
    Choice(
        "decimal",
        "Decimal mark",
        "Whether one and a half is written 1.5 or 1,5.",
        {"auto": "Work it out", "point": "Point: 1.5", "comma": "Comma: 1,5"},
    ),
    Token("label", "Label", "The column that holds each row's class."),
    Token("positive", "Positive", "The class with y = +1."),
    Token(
        "negative",
        "Against",
        "The class with y = −1, all the others together, or every class on its own.",
    ),
    Token("x", "Across", "The feature x₁, on the horizontal axis."),
    Token("y", "Up", "The feature x₂, on the vertical axis."),
    Token("more", "More features", "Further columns to train on, beside the two on the axes."),
    Token("text", "Text", "The column that is read word by word."),
    Several(
        "maps",
        "Extra terms",
        "New features made of x₁ and x₂. A flat cut through them can curve in the plane.",
        {name: it.title for name, it in MAPS.items()},
    ),
    Number(
        "degree",
        "Polynomial degree",
        "Add every product of x₁ and x₂ up to this power.",
        1,
        MAX_DEGREE,
        tuple(range(1, MAX_DEGREE + 1)),
        whole=True,
    ),
    Choice(
        "weighting",
        "A word's value",
        "TF-IDF turns down words that are in many texts, and gives every text the same length.",
        {"counts": "Its count", "tfidf": "TF-IDF"},
    ),
    Flag("pairs", "Word pairs", "Also count each two words in a row, such as “not good”."),
    Number(
        "holdout",
        "Test share",
        "The share of each class kept out of training.",
        0,
        0.9,
        _SOME,
        place="panel",
    ),
    Number(
        "flip",
        "Wrong labels",
        "The share of training points given another class.",
        0,
        0.5,
        _SOME,
        place="panel",
    ),
    Number(
        "outliers",
        "Outliers",
        "The share of training points moved far onto the wrong side.",
        0,
        0.5,
        (0.0, 0.005, 0.01, 0.02, 0.05, 0.1),
        place="panel",
    ),
    Number(
        "unseen",
        "Unseen part",
        "The share of the population, highest in the first feature, that training never meets.",
        0,
        0.9,
        (*_SOME, 0.55, 0.6),
        place="panel",
    ),
    Choice(
        "extra",
        "Last feature",
        "Replace it with noise, or with noise that follows the class in training only.",
        {"real": "real", "irrelevant": "irrelevant", "spurious": "spurious"},
        place="panel",
    ),
    Number(
        "class_weight",
        "Class weight",
        "How many times each positive point counts. Balanced makes the classes count equally.",
        1e-6,
        1e6,
        (*_ladder(-2, 3), "balanced"),
        words={"balanced": "balanced"},
        place="panel",
    ),
    Choice(
        "algorithm",
        "Algorithm",
        "The procedure that looks for the line.",
        {name: STORIES[name].title for name in ALGORITHMS},
    ),
    Choice(
        "loss",
        "Loss",
        "What a point costs, given its margin m = y·z.",
        {name: LOSS_TITLES[name] for name in LOSSES},
    ),
    Number(
        "rate",
        "Rate η",
        "The size of each step. Auto is 1 for the perceptron, and for descent a safe rate worked "
        "out from the data.",
        1e-30,
        1e6,
        (None, *_ladder(-4, 1)),
        words={"auto": None},
    ),
    Number(
        "batch",
        "Batch",
        "How many examples each step looks at.",
        1,
        10_000_000,
        _BATCHES,
        whole=True,
        words={"all": "all"},
    ),
    Number(
        "penalty",
        "Penalty λ",
        "Adds (λ/2)‖w‖² to the loss, which keeps the weights small. The bias is never penalised.",
        0,
        1e6,
        (0.0, *_ladder(-4, 1)),
    ),
    Number(
        "C",
        "Cost C",
        "The price of a point inside the street. A higher C narrows it; ∞ is the hard margin.",
        1e-9,
        1e12,
        (*_ladder(-3, 4), math.inf),
        words={"inf": math.inf},
    ),
    Choice(
        "threshold",
        "Threshold",
        "Where to cut the axis: shifted by how common each class is, or halfway between the means.",
        {"priors": "By class frequencies", "midpoint": "Midpoint of the means"},
    ),
    Choice(
        "ties",
        "A score of exactly 0",
        "Textbooks differ on a point that lies exactly on the line.",
        {"mistake": "Always updates (y·z ≤ 0)", "fires": "Predicts positive (z ≥ 0 fires)"},
        place="more",
    ),
    Choice(
        "multiclass",
        "With many classes",
        "The perceptron, logistic regression and Fisher can train all the classes together.",
        {"auto": "All together, if it can", "ovr": "One against the rest"},
        place="more",
    ),
    Flag(
        "shuffle", "Shuffle each pass", "Meet the examples in a new order every time.", place="more"
    ),
    Weights(
        "start",
        "Start at",
        "The first line: its weights and then its bias, in the data's own units.",
        place="more",
    ),
    Number(
        "epochs",
        "Most passes",
        "The run stops after this many passes over the data.",
        1,
        100_000,
        whole=True,
        place="more",
    ),
)

FIELDS: dict[str, Field] = {field.name: field for field in _FIELDS}

# Those that are not here are `core`'s own, or empty.
DEFAULTS = {
    "data": "blobs",
    "file": "",
    "n": 200,
    "noise": 1.0,
    "balance": 0.5,
    **dict.fromkeys(("holdout", "flip", "outliers", "unseen"), 0.0),
    "extra": "real",
    "class_weight": 1.0,
    "classes": 2,
    "maps": (),
    "degree": 1,
    "weighting": "counts",
    "pairs": False,
    "swap": False,
    "standardise": True,
    "header": "auto",
    "decimal": "auto",
    "algorithm": "perceptron",
}

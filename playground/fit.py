"""`linear-playground fit`: train on a file and print the line as JSON."""

import argparse
import json
import sys
from pathlib import Path
from typing import NamedTuple

import numpy as np

import core
from core.rows import Rows
from core.scaling import Scaling
from core.text import Vocabulary
from playground.dataset import Dataset
from playground.estimates import (
    ProblemShape,
    estimate_solver_bytes,
    estimate_vocabulary_bytes,
    measure_dataset_bytes,
)
from playground.files import MAX_BYTES, FileProblem, Table, Texts, read_table
from playground.files.problem import printable, quoted
from playground.files.request import Request, choose
from playground.memory import (
    BUDGET,
    OUT_OF_MEMORY,
    MemoryAccount,
    get_limit_bytes,
    get_system_bytes,
)


class Inputs(NamedTuple):
    """What the algorithm is given, with the way back to the file's units."""

    X: Rows
    features: tuple[str, ...]
    scaling: Scaling
    notes: tuple[str, ...]


def main(arguments: list[str]) -> int:
    options = _parser().parse_args(arguments)
    words = options.tfidf or options.pairs
    request = Request(options.label, options.features, options.positive, options.negative, words)
    # The command has one user, who may have more of the machine than a server's visitors.
    BUDGET.limit_bytes = get_limit_bytes(get_system_bytes() * 3 // 4)
    account = MemoryAccount(BUDGET)
    try:
        table = _read(options)
        account.charge(table, table.nbytes, pinned=True)
        data, chosen = choose(table, request)
        data_bytes = measure_dataset_bytes(data) if isinstance(data, Dataset) else table.nbytes
        account.charge(data, data_bytes, pinned=True)
        with np.errstate(all="ignore"):
            inputs = _counted(data, options) if isinstance(data, Texts) else _scaled(data, options)
            line, fitted = _fit(data, inputs, options)
    except ValueError as problem:  # a FileProblem, a MemoryLimitError, or data that `core` refuses
        print(printable(str(problem)), file=sys.stderr)
        return 2
    except MemoryError:
        print(OUT_OF_MEMORY, file=sys.stderr)
        return 2
    for note in (*table.notes, *chosen, *data.notes, *inputs.notes, *fitted):
        print(printable(note), file=sys.stderr)
    report = {
        "label": data.label,
        "features": inputs.features,
        "rows_used": len(data.rows),
        "rows_skipped": len(table.rows) + len(table.broken) - len(data.rows),
        "classes": dict(zip(data.classes, np.bincount(data.labels).tolist(), strict=True)),
    }
    print(json.dumps(report | line, indent=2))
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="linear-playground fit",
        description="Train on a table and print the line, in the file's units, as JSON.",
        epilog="A COL is a name, or a number from 1. Notes go to standard error.",
    )
    add = parser.add_argument
    add("file", metavar="FILE", type=Path, help="a text table or a workbook")
    add("--label", metavar="COL", help="the column of classes (default: a guess)")
    add("--features", metavar="COL,COL", help="default: the numeric columns, or else the text")
    add(
        "--algorithm",
        metavar="NAME",
        choices=core.ALGORITHMS,
        help="%(choices)s (default: fisher; for texts, logistic with a penalty of 1/n)",
    )
    add("--penalty", metavar="NUMBER", type=float, help="lambda, where the algorithm has one")
    add("--positive", metavar="CLASS", help="fit this class against the rest, or --negative")
    add("--negative", metavar="CLASS", help="the class on the other side")
    add("--no-scale", dest="scale", action="store_false", help="do not standardise the features")
    add("--tfidf", action="store_true", help="weigh a text's words by TF-IDF, not by count")
    add("--pairs", action="store_true", help="also count each two words in a row")
    add("--header", action=argparse.BooleanOptionalAction, help="whether a row names the columns")
    add("--sheet", metavar="N", type=int, help="a workbook's sheet, from 1")
    add("--decimal", metavar="MARK", choices=(".", ","), help="the decimal mark: . or ,")
    return parser


def _read(options: argparse.Namespace) -> Table:
    try:
        with options.file.open("rb") as file:
            content = file.read(MAX_BYTES + 1)  # one byte more is enough to be refused
    except OSError as error:
        raise FileProblem(f"Cannot read {options.file}: {error.strerror}.") from error
    sheet = None if options.sheet is None else options.sheet - 1
    return read_table(content, header=options.header, sheet=sheet, decimal=options.decimal)


def _scaled(data: Dataset, options: argparse.Namespace) -> Inputs:
    if not options.scale:
        return Inputs(data.X, data.features, Scaling.none(len(data.features)), ())
    shape = ProblemShape.from_matrix(data.X, len(data.classes))
    with BUDGET.reserve(2 * shape.matrix_bytes, f"Standardising {shape.describe()}"):
        scaling = Scaling.standard(data.X)
        X = scaling.apply(data.X)
    note = (
        "The features were standardised (--no-scale turns that off); "
        "the weights are in the file's own units."
    )
    return Inputs(X, data.features, scaling, (note,))


def _counted(data: Texts, options: argparse.Namespace) -> Inputs:
    """The texts as sparse rows, with a column for each term."""
    byte_count = estimate_vocabulary_bytes(data.texts, pairs=options.pairs)
    with BUDGET.reserve(byte_count, f"Counting the words of {len(data.texts):,} texts"):
        vocabulary, X = Vocabulary.with_matrix(
            data.texts, pairs=options.pairs, weighting="tfidf" if options.tfidf else "counts"
        )
    if not vocabulary.terms:
        raise FileProblem("The texts hold no words. Name another column with --features.")
    note = (
        f"The features are the {'TF-IDF values' if options.tfidf else 'counts'} of "
        f"{'words and word pairs' if options.pairs else 'words'}, and are not standardised."
    )
    return Inputs(X, vocabulary.terms, Scaling.none(X.width), (note,))


def _fit(
    data: Dataset | Texts, inputs: Inputs, options: argparse.Namespace
) -> tuple[dict[str, object], list[str]]:
    """The line and its accuracy, and notes on the fit."""
    algorithm, penalty, notes = options.algorithm, options.penalty, []
    if algorithm is None and isinstance(data, Texts):
        # A line can nearly always separate texts, and then only a penalty gives a finite answer.
        algorithm, shown = "logistic", f"1/{len(data.rows):,}" if penalty is None else penalty
        penalty = 1 / len(data.rows) if penalty is None else penalty
        notes.append(
            f"The algorithm is logistic, with a penalty of {shown}; "
            "--algorithm and --penalty change them."
        )
    algorithm = algorithm or "fisher"
    if penalty and "penalty" not in core.ALGORITHMS[algorithm].takes:
        raise FileProblem(f"{algorithm} has no penalty. Leave it out, or add --algorithm logistic.")
    shape = ProblemShape.from_matrix(inputs.X, len(data.classes))
    byte_count = shape.matrix_bytes + estimate_solver_bytes(shape)
    with BUDGET.reserve(byte_count, f"Training on {shape.describe()}"):
        model = core.fit(
            inputs.X,
            data.labels,
            algorithm,
            feature_names=inputs.features,
            class_names=data.classes,
            penalty=penalty or 0.0,
        )
    if model.ending.kind == "impossible":
        raise FileProblem(model.ending)
    weights, bias = inputs.scaling.to_own_units(model.weights, model.bias)
    if not (np.isfinite(weights).all() and np.isfinite(bias).all()):
        raise FileProblem("The weights are too large to write down. Rescale the features.")

    notes += [*model.notes, model.ending]
    if len(data.classes) == 2:
        notes.append(f"The positive class is {quoted(data.classes[1])}.")
    return {
        "weights": weights.tolist(),
        "bias": np.asarray(bias).tolist(),
        "accuracy": float(np.mean(model.predict(inputs.X) == data.labels)),
    }, notes

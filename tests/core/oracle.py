"""The rules of docs/maths.md in exact fractions. It imports nothing from `core`.

A line is a list of weights with the bias last. Each generator yields one `State` for every step.
"""

import itertools
import math
from fractions import Fraction
from typing import NamedTuple

DERIVATIVES = {
    "zero_one": lambda m: 0,
    "perceptron": lambda m: -1 if m <= 0 else 0,
    "squared": lambda m: m - 1,
    "hinge": lambda m: -1 if m <= 1 else 0,
    "squared_hinge": lambda m: 2 * (m - 1) if m < 1 else 0,
}


class State(NamedTuple):
    line: list  # with K classes, a list of K lines
    is_update: bool
    working: object = None


def dot(u, v):
    return sum(a * b for a, b in zip(u, v, strict=True))


def score(line, x):
    return dot(line, [*x, 1])


def add_scaled(u, factor, v):
    return [a + factor * b for a, b in zip(u, v, strict=True)]


def get_costs(codes, class_weight):
    counts = [codes.count(k) for k in range(max(codes) + 1)]
    if class_weight == "balanced":
        class_weight = [Fraction(len(codes), len(counts) * count) for count in counts]
    return [Fraction(class_weight[k]) if class_weight else Fraction(1) for k in codes]


def predict(line, x, ties):
    """The class index. With K lines, the first of the highest scores wins."""
    if isinstance(line[0], list):
        z = [score(each, x) for each in line]
        return z.index(max(z))
    return int(score(line, x) >= 0 if ties == "fires" else score(line, x) > 0)


def run_perceptron(X, y, costs, line, batches, rate, ties):
    for (i,) in batches:
        is_mistake = y[i] * score(line, X[i]) <= 0
        if ties == "fires":
            is_mistake = predict(line, X[i], ties) != (y[i] > 0)
        if is_mistake:
            line = add_scaled(line, rate * costs[i] * y[i], [*X[i], 1])
        yield State(line, is_mistake)


def run_class_perceptron(X, codes, costs, lines, batches, rate, ties):
    for (i,) in batches:
        z, own = [score(line, X[i]) for line in lines], codes[i]
        rival = max((k for k in range(len(z)) if k != own), key=z.__getitem__)
        is_mistake = predict(lines, X[i], ties) != own if ties == "fires" else z[own] <= z[rival]
        if is_mistake:
            lines = list(lines)
            lines[own] = add_scaled(lines[own], rate * costs[i], [*X[i], 1])
            lines[rival] = add_scaled(lines[rival], -rate * costs[i], [*X[i], 1])
        yield State(lines, is_mistake)


def run_pocket(X, codes, costs, start, states, ties):
    def count_mistakes(line):
        rows = zip(X, codes, costs, strict=True)
        return sum(c for x, code, c in rows if predict(line, x, ties) != code)

    best, fewest = start, count_mistakes(start)
    for state in states:
        if state.is_update and (count := count_mistakes(state.line)) < fewest:
            best, fewest = state.line, count
        yield State(best, state.is_update)


def run_descent(X, y, costs, line, batches, rate, loss, penalty):
    for rows in batches:
        gradient = [Fraction(0)] * len(line)
        for i in rows:
            g = costs[i] * y[i] * DERIVATIVES[loss](y[i] * score(line, X[i]))
            gradient = add_scaled(gradient, g / len(rows), [*X[i], 1])
        old, line = line, add_scaled(line, -rate, add_scaled(gradient, penalty, [*line[:-1], 0]))
        yield State(line, line != old, gradient)


def run_smo(X, y, costs, C):
    """Ends when no pair violates the KKT conditions by more than 1e-7."""
    rows, alpha, w = range(len(X)), [Fraction(0)] * len(X), [Fraction(0)] * len(X[0])
    threshold = Fraction(1, 10**7)

    def get_room(k, direction):
        return C * costs[k] - alpha[k] if y[k] == direction else alpha[k]

    def get_gain(k):
        return (residual[i] - residual[k]) ** 2 / distance[k] if distance[k] else math.inf

    while True:
        residual = [y[k] - dot(w, X[k]) for k in rows]
        i = max((k for k in rows if get_room(k, 1)), key=residual.__getitem__)
        partners = [k for k in rows if get_room(k, -1) and residual[i] - residual[k] > threshold]
        if not partners:
            return
        differences = [add_scaled(X[i], -1, x) for x in X]
        distance = [dot(difference, difference) for difference in differences]
        j = max(partners, key=get_gain)
        best = (residual[i] - residual[j]) / distance[j] if distance[j] else math.inf
        t = min(best, get_room(i, 1), get_room(j, -1))
        alpha[i], alpha[j] = alpha[i] + y[i] * t, alpha[j] - y[j] * t
        w = add_scaled(w, t, differences[j])
        after = [y[k] - dot(w, X[k]) for k in rows]
        free = [after[k] for k in rows if get_room(k, 1) and get_room(k, -1)]
        bounds = [
            max(after[k] for k in rows if get_room(k, 1)),
            min(after[k] for k in rows if get_room(k, -1)),
        ]
        b = sum(free or bounds) / len(free or bounds)
        yield State([*w, b], True, (i, j, alpha[i], alpha[j], t < best))


def run_against_the_rest(runs, starts):
    """Step k of every run. One that has ended stands still."""
    lines = list(starts)
    for states in itertools.zip_longest(*runs):
        lines = [state.line if state else line for state, line in zip(states, lines, strict=True)]
        yield State(lines, any(state and state.is_update for state in states))


def solve(matrix, vector):
    """Gauss-Jordan elimination. None if the matrix is singular."""
    rows = [[*row, value] for row, value in zip(matrix, vector, strict=True)]
    for k in range(len(rows)):
        pivot = next((i for i in range(k, len(rows)) if rows[i][k]), None)
        if pivot is None:
            return None
        rows[k], rows[pivot] = rows[pivot], rows[k]
        unit = [value / rows[k][k] for value in rows[k]]
        rows = [unit if i == k else add_scaled(row, -row[k], unit) for i, row in enumerate(rows)]
    return [row[-1] for row in rows]


def compute_mean(rows):
    return [sum(column) / len(rows) for column in zip(*rows, strict=True)]


def derive_fisher(X, codes):
    """The class means, S_W, and the lines for the midpoint threshold (None if S_W is singular)."""
    classes, features = range(max(codes) + 1), range(len(X[0]))
    means = [compute_mean([x for x, c in zip(X, codes, strict=True) if c == k]) for k in classes]
    deviations = [add_scaled(x, -1, means[k]) for x, k in zip(X, codes, strict=True)]
    within = [[sum(x[i] * x[j] for x in deviations) for j in features] for i in features]
    pairs = [means[::-1]] if len(means) == 2 else [(mean, compute_mean(X)) for mean in means]
    lines = []
    for mean, other in pairs:
        if (direction := solve(within, add_scaled(mean, -1, other))) is None:
            return means, within, None
        w = [(len(X) - len(means)) * value for value in direction]
        lines.append([*w, -dot(w, add_scaled(mean, 1, other)) / 2])
    return means, within, lines

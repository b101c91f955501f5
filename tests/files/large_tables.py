"""CSV files of many megabytes, made quickly by repeating a block of seeded rows."""

import numpy as np

BLOCK_ROWS = 2_000


def make_csv(cells, labels, row_count):
    header = ",".join([*(f"f{j}" for j in range(len(cells[0]))), "class"]) + "\n"
    block = "".join(
        ",".join([*row, label]) + "\n" for row, label in zip(cells, labels, strict=True)
    )
    return header.encode() + block.encode() * (row_count // len(cells))


def make_numeric_csv(row_count, feature_count, seed=0):
    generator = np.random.default_rng(seed)
    labels = generator.integers(2, size=min(row_count, BLOCK_ROWS))
    X = generator.normal(size=(len(labels), feature_count)) + labels[:, None] / feature_count
    return make_csv(X.round(4).astype(str).tolist(), np.array(["no", "yes"])[labels], row_count)


def make_categorical_csv(row_count):
    """60 columns of 50 categories each: 18 MB and 3,000 indicators for 100,000 rows."""
    generator = np.random.default_rng(0)
    names = np.array([first + second for first in "bcdfg" for second in "aeiouwxyzq"])
    cells = names[generator.integers(50, size=(BLOCK_ROWS, 60))].tolist()
    return make_csv(cells, generator.choice(["no", "yes"], BLOCK_ROWS), row_count)

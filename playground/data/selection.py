"""Which label, classes and features of a table are in use: as chosen, or else a good guess."""

from dataclasses import dataclass, replace
from functools import cached_property

from core.endings import counted
from playground import files
from playground.dataset import Dataset
from playground.estimates import ProblemShape
from playground.files import Feature, Table
from playground.files.problem import listed, quoted

REST, EACH, EVERY = "rest", "each", "all"
MOST_CLASSES = 20


@dataclass(frozen=True)
class Selection:
    """The fields after `table` are as the URL spells them: positions from 1, or empty."""

    table: Table
    label_key: str
    positive_key: str
    negative_key: str
    x_key: str
    y_key: str
    more_key: str
    text_key: str

    @cached_property
    def labels(self) -> dict[str, str]:
        return {str(j + 1): self.table.columns[j].name for j in files.label_columns(self.table)}

    @cached_property
    def label(self) -> int:
        if self.label_key in self.labels:
            return int(self.label_key) - 1
        worded = (
            j for j in files.label_columns(self.table) if self.table.columns[j].kind == "category"
        )
        candidates = [files.guess_label(self.table), *worded]
        return next(
            (j for j in candidates if len(files.classes_of(self.table, j)) > 1), candidates[0]
        )

    @cached_property
    def classes(self) -> dict[str, str]:
        return {str(k): name for k, name in enumerate(files.classes_of(self.table, self.label), 1)}

    @cached_property
    def positive(self) -> int:
        known = self.positive_key in self.classes
        return int(self.positive_key) - 1 if known else min(1, len(self.classes) - 1)

    @property
    def each(self) -> bool:
        """Whether every class stands on its own."""
        return self.negative_key == EACH and len(self.classes) > 2

    @cached_property
    def negative(self) -> int | None:
        """None stands for all the other classes together."""
        if self.negative_key == REST or self.each:
            return None
        if self.negative_key in self.classes and int(self.negative_key) - 1 != self.positive:
            return int(self.negative_key) - 1
        return 0 if self.positive else 1 if len(self.classes) > 1 else None

    @cached_property
    def features(self) -> dict[str, Feature]:
        return {feature.key: feature for feature in files.features_of(self.table, self.label)}

    @cached_property
    def suggested(self) -> tuple[Feature, Feature]:
        return files.best_pair(self.table, self.label, self.positive, self.negative)

    @cached_property
    def pair(self) -> tuple[Feature, Feature]:
        x, y = self.features.get(self.x_key), self.features.get(self.y_key)
        if x is None:
            x = next(feature for feature in self.suggested if feature != y)
        if y is None:
            y = next(feature for feature in reversed(self.suggested) if feature != x)
        return x, y

    @cached_property
    def chosen(self) -> tuple[Feature, ...]:
        """The pair as it is plotted or, with more, all of them in the table's order."""
        more = [self.features[key] for key in self.more_key.split(",") if key in self.features]
        if self.more_key == EVERY:
            more = list(files.usual_features(self.table, self.label)[0])
        wanted = {*self.pair, *more}
        return (
            self.pair
            if len(wanted) <= 2
            else tuple(filter(wanted.__contains__, self.features.values()))
        )

    @property
    def shown(self) -> tuple[int, int]:
        """Where the pair stands among those chosen."""
        if self.text is not None:
            return 0, 1
        return self.chosen.index(self.pair[0]), self.chosen.index(self.pair[1])

    @cached_property
    def texts(self) -> dict[str, str]:
        found = (j for j in files.text_columns(self.table) if j != self.label)
        return {str(j + 1): self.table.columns[j].name for j in found}

    @cached_property
    def text(self) -> int | None:
        """The column that is read word by word, if one is."""
        if self.text_key in self.texts:
            return int(self.text_key) - 1
        if self.text_key == "none":
            return None
        if len(self.features) < 2 and self.texts:
            return int(next(iter(self.texts))) - 1
        return files.usual_text(self.table, self.label)

    def keys(self) -> dict[str, str]:
        """What is in use, spelt as the URL spells it."""
        keys = {
            "label": str(self.label + 1),
            "positive": str(self.positive + 1),
            "negative": (EACH if self.each else REST)
            if self.negative is None
            else str(self.negative + 1),
            "text": "none" if self.text is None else str(self.text + 1),
        }
        return (
            keys if self.text is not None else keys | {"x": self.pair[0].key, "y": self.pair[1].key}
        )

    @property
    def swapped(self) -> bool:
        """Whether the positive class is the earlier of two."""
        return self.negative is not None and self.positive < self.negative

    def identity(self) -> dict[str, str]:
        """As `keys`, but the same whichever of two classes is positive."""
        keys = self.keys()
        return (
            keys | {"positive": keys["negative"], "negative": keys["positive"]}
            if self.swapped
            else keys
        )

    def notes(self) -> list[str]:
        notes = []
        if (
            self.label_key not in self.labels
            and (guess := files.guess_label(self.table)) != self.label
        ):
            names = [quoted(self.table.columns[j].name) for j in (guess, self.label)]
            notes.append(f"Column {names[0]} has only one class, so {names[1]} is the label.")
        sizes = files.classes_of(self.table, self.label)
        left = [name for k, name in enumerate(sizes) if k not in (self.positive, self.negative)]
        if left and self.negative is not None:
            rows = counted(sum(sizes[name] for name in left), "row")
            notes.append(f"Not in use: {rows} of {listed([quoted(name) for name in left])}.")
        return notes

    def get_shape(self) -> ProblemShape | None:
        """The shape of `dataset()` if no row has a gap, without building it. None for texts."""
        if self.text is not None:
            return None
        row_counts = list(files.classes_of(self.table, self.label).values())
        if self.negative is not None:
            row_counts = [row_counts[self.positive], row_counts[self.negative]]
        class_count = min(len(row_counts), MOST_CLASSES) if self.each else 2
        return ProblemShape(sum(row_counts), len(self.chosen), class_count)

    def dataset(self) -> Dataset:
        if self.each and len(self.classes) > MOST_CLASSES:
            raise ValueError(
                f"There are {len(self.classes):,} classes, and at most {MOST_CLASSES} can stand "
                "on their own. Set one against another, or against the rest."
            )
        if self.text is None:
            return files.to_dataset(self.table, self.label, self.chosen, **self._sides)
        read = files.to_texts(self.table, self.label, self.text, **self._sides)
        texts = Dataset.of_texts(read.texts, read.labels, read.classes)
        return replace(texts, label=read.label, rows=read.rows, notes=read.notes)

    def matching(self, test: Table) -> Dataset:
        if self.text is not None:
            raise ValueError("Texts take no test file. Set a test share in the Scores panel.")
        return files.matching_dataset(test, self.table, self.label, self.chosen, **self._sides)

    @property
    def _sides(self) -> dict[str, int | None]:
        return {} if self.each else {"positive": self.positive, "negative": self.negative}

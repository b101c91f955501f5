"""One visitor's settings. A change that cannot be used is refused whole, with a sentence."""

import threading
from collections.abc import Mapping
from dataclasses import dataclass, field

import streamlit as st

from playground.data.shelf import MissingFile
from playground.scene.loading import Loaded
from playground.screen.widget_sync import WidgetSync
from playground.server.desk import Desk
from playground.settings.applicability import describe_ignored_settings, find_ignored_settings
from playground.settings.choices import Choices


@dataclass(frozen=True)
class ChangeResult:
    """The result of applying `texts`. `missing` is the id of a file that must be uploaded first."""

    texts: Mapping[str, str] = field(default_factory=dict)
    complaints: tuple[str, ...] = ()
    refused: bool = False
    missing: str | None = None


class Visit:
    """The URL and the sidebar call `change`, and the player calls `handle_request`.

    Their results are held apart, because one rerun may apply both.
    """

    def __init__(self) -> None:
        self.desk, self.choices, self.widgets = Desk(), Choices(), WidgetSync()
        self.changes, self.change_result = 0, ChangeResult()
        self.request_id, self.request_result = 0, ChangeResult()
        self._ignored: Mapping[str, str] = {}
        self._lock = threading.Lock()  # with runner.fastReruns, two reruns may overlap

    @staticmethod
    def current(defaults: Mapping[str, str]) -> Visit:
        if "visit" not in st.session_state:
            created = Visit()
            created.change({**defaults, **st.query_params.to_dict()}, reset=True)
            st.session_state["visit"] = created
        visit: Visit = st.session_state["visit"]
        return visit

    @property
    def loaded(self) -> Loaded:
        return self.desk.loader.load(self.choices)

    def change(self, texts: Mapping[str, str], *, reset: bool = False) -> None:
        """Take settings as a URL spells them. With `reset`, the rest go back to their defaults."""
        with self._lock:
            self.change_result = self._apply(texts, reset)
            self.changes += 1

    def handle_request(self, request_id: int, texts: Mapping[str, str], *, reset: bool) -> None:
        """As `change`, but once for each `request_id`: the player resends until acknowledged."""
        with self._lock:
            if request_id == self.request_id:
                return
            result = ChangeResult(texts, refused=True)
            try:
                result = self._apply(texts, reset)
            finally:  # a request that raises is acknowledged too, or it would block all later ones
                self.request_id, self.request_result = request_id, result

    def _apply(self, texts: Mapping[str, str], reset: bool) -> ChangeResult:
        trial = Choices() if reset else self.choices.copy()
        if reset:
            trial.update({"file": self.choices["file"]})  # which stays within reach in the picker
        complaints = trial.update(texts)
        try:
            space, dataset = self.desk.loader.space(trial), self.desk.loader.load(trial).dataset
            if trial["start"]:
                space.lines(trial["start"], len(dataset.classes))
        except ValueError as problem:
            if isinstance(problem, MissingFile) and problem.file:
                return ChangeResult(texts, refused=True, missing=problem.file)
            return ChangeResult(texts, (*complaints, str(problem)), refused=True)
        # A slide inherits the settings of earlier ones, which its reader did not choose.
        if "lesson" not in texts:
            ignored = find_ignored_settings(trial, dataset, texts if reset else ())
            new = {name: why for name, why in ignored.items() if reset or name not in self._ignored}
            complaints += describe_ignored_settings(new)
            self._ignored = ignored
        self.choices = trial
        return ChangeResult(texts, tuple(complaints))

"""Tell a person's change of a widget from an outdated value that the browser merely repeats.

Every rerun carries the values of all widgets, and Streamlit calls `on_change` for each that differs
from the server's. After the server has overridden a value, a rerun that the browser started before
it received the override would therefore revert it. So overrides are numbered, and a hidden widget,
whose value the browser repeats like any other, holds the last number that it has received.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

_REVISION_KEY = "widget-revision"


@dataclass
class _WidgetState:
    browser_value: Any = None
    overrides: list[tuple[int, Any]] = field(default_factory=list)  # (revision, value), unconfirmed


class WidgetSync:
    def __init__(self) -> None:
        self._revision = 0
        self._states: defaultdict[str, _WidgetState] = defaultdict(_WidgetState)

    def set_value(self, key: str, value: Any) -> None:
        """Override widget `key`, unless the browser shows `value` and no override will alter it."""
        state = self._confirm_overrides(key)
        is_current = key in st.session_state and st.session_state[key] == value
        if not is_current or (state.overrides and state.overrides[-1][1] != value):
            self._revision += 1
            state.overrides.append((self._revision, value))
            st.session_state[key] = value

    def accept_value(self, key: str) -> bool:
        """In the `on_change` of widget `key`, return whether a person changed its value."""
        state = self._confirm_overrides(key)
        previous_value, state.browser_value = state.browser_value, st.session_state[key]
        return not state.overrides or state.browser_value != previous_value

    def render_revision(self) -> None:
        """Call after the last widget, so that the revision arrives after its overrides."""
        if self._get_confirmed_revision() != self._revision:
            st.session_state[_REVISION_KEY] = str(self._revision)
        st.text_input("Revision", key=_REVISION_KEY)  # page.css hides it

    def _get_confirmed_revision(self) -> int:
        text = st.session_state.get(_REVISION_KEY, "")
        return int(text) if text.isdecimal() else 0

    def _confirm_overrides(self, key: str) -> _WidgetState:
        state = self._states[key]
        while state.overrides and state.overrides[0][0] <= self._get_confirmed_revision():
            _, state.browser_value = state.overrides.pop(0)
        return state

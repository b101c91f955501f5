"""A widget for each kind of setting."""

from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st

from playground.screen.visit import Visit
from playground.settings.catalogue import FIELDS
from playground.settings.fields import Choice, Flag, Number, Several


def widget(visit: Visit, name: str) -> None:
    field, value = FIELDS[name], visit.choices[name]
    if isinstance(field, Choice):
        menu(visit, name, field.options, value)
    elif isinstance(field, Several):
        ties = bound(visit, name, name, list(value), field.write)
        st.pills(
            options=list(field.options),
            selection_mode="multi",
            format_func=field.options.__getitem__,
            **ties,
        )
    elif isinstance(field, Flag):
        st.toggle(**bound(visit, name, name, value, field.write))
    elif isinstance(field, Number) and field.stops:
        texts = field.titles(value)
        ties = bound(visit, name, name, field.write(value), str)
        st.select_slider(options=list(texts), format_func=texts.__getitem__, **ties)
    else:
        box(visit, name)


def box(visit: Visit, name: str) -> None:
    """A setting typed exactly."""
    text = FIELDS[name].write(visit.choices[name])
    st.text_input(placeholder="0, 0, 0", **bound(visit, name, f"typed {name}", text, str))


def menu(
    visit: Visit,
    name: str,
    options: Mapping[str, str],
    value: str,
    changes: Mapping[str, Mapping[str, str]] | None = None,
) -> None:
    """Streamlit shows a menu's options as plain text, so they may be a file's own words.

    `changes` holds the options that change more than the one setting.
    """
    # It also tells options apart by those words, so a menu with new ones must be a new widget.
    key = f"{name} {hash(tuple(options.items()))}"
    ties = bound(visit, name, key, value, str, changes)
    st.selectbox(options=list(options), format_func=options.__getitem__, **ties)


def bound(
    visit: Visit,
    name: str,
    key: str,
    value: Any,
    write: Callable[[Any], str],
    changes: Mapping[str, Mapping[str, str]] | None = None,
) -> Any:
    """The arguments that tie a widget to its setting, in both directions."""
    visit.widgets.set_value(key, value)
    field = FIELDS[name]

    def changed() -> None:
        if visit.widgets.accept_value(key):
            text = write(st.session_state[key])
            visit.change((changes or {}).get(text, {name: text}))

    return {
        "label": field.label,
        "help": field.help,
        "key": key,
        "on_change": changed,
    }

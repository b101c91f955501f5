"""The sidebar: the data, then the algorithm, then what is rarely needed."""

from collections.abc import Sequence

import streamlit as st

from playground.screen import components
from playground.screen.features import feature_controls
from playground.screen.table import table_controls
from playground.screen.visit import Visit
from playground.screen.widgets import box, widget
from playground.settings.catalogue import FIELDS
from playground.settings.fields import Number
from playground.stories import STORIES


def sidebar(visit: Visit) -> None:
    choices = visit.choices
    components.picker(visit)
    # One container for each part, so that a part's growing moves no other part's widgets.
    with st.container(key="data"):
        if visit.loaded.selection:
            table_controls(visit, visit.loaded.selection)
        else:
            _side_by_side(visit, [name for name in choices.data_names()[1:] if name != "seed"])
            if len(visit.loaded.dataset.features) < 3:
                feature_controls(visit)
            if credit := choices.source.credit:
                st.caption(credit)
    with st.container(key="algorithm"):
        widget(visit, "algorithm")
        st.caption(STORIES[choices["algorithm"]].about)
        usual = [name for name in choices.algorithm_names() if FIELDS[name].place == "sidebar"]
        sliders = [name for name in usual if isinstance(FIELDS[name], Number)]
        for name in usual:
            if name not in sliders:
                widget(visit, name)
        _side_by_side(visit, sliders)
    more = st.expander("More settings", key="more", on_change="rerun")
    if more.open:
        with more:
            _rare(visit)
    visit.widgets.render_revision()


def _rare(visit: Visit) -> None:
    many = len(visit.loaded.dataset.classes) > 2
    names = [name for name in visit.choices.names() if name != ("swap" if many else "multiclass")]
    for name in names:
        if FIELDS[name].place == "more":
            widget(visit, name)
    laddered = [name for name in names if getattr(FIELDS[name], "stops", None)]
    if laddered:
        st.caption("Exact values, for what falls between a slider's stops")
        _side_by_side(visit, laddered, typed=True)


def _side_by_side(visit: Visit, names: Sequence[str], *, typed: bool = False) -> None:
    if not names:
        return
    with st.container(key=f"pairs-{names[0]}-{typed}"):
        for name in names:
            (box if typed else widget)(visit, name)

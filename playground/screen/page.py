"""The page that Streamlit reruns."""

from collections.abc import Mapping
from pathlib import Path

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from playground import crowd
from playground.data.shelf import MissingFile
from playground.memory import BUDGET, MemoryLimitError
from playground.screen import components
from playground.screen.sidebar import sidebar
from playground.screen.visit import Visit

_HERE = Path(__file__).parent
_STYLE = f"<style>{(_HERE / 'page.css').read_text(encoding='utf-8')}</style>"
_ICON = (_HERE / "icon.svg").read_text(encoding="utf-8")
_TITLE = "Linear Playground"
_PAGES = {"": {}, "lessons": {}, "words": {"data": "votes"}}  # with the settings that each opens on


def _nothing() -> None:
    pass


@crowd.waiting()
def page() -> None:
    st.set_page_config(_TITLE, _ICON, layout="wide", initial_sidebar_state=300)
    st.html(_STYLE)
    # The pages share one player and one sidebar, so each is only an address.
    pages = [st.Page(_nothing, title=_TITLE, url_path=path, default=not path) for path in _PAGES]
    visit = _get_visit(_PAGES[st.navigation(pages, position="hidden").url_path])
    visit.desk.loader.shelf.in_use = {visit.choices["file"], visit.choices["test"]}
    try:
        with BUDGET.admit(visit.desk.account):
            components.player(visit)
            with st.sidebar:
                sidebar(visit)
    except MemoryLimitError as error:  # evicted data cannot be rebuilt just now
        st.error(str(error))
        st.button("Try again")
    except MissingFile:  # evicted just as it was chosen; a new visit asks the browser for it
        visit.desk.close()
        st.rerun()
    BUDGET.trim(visit.desk.account)


def _get_visit(defaults: Mapping[str, str]) -> Visit:
    """A session that reconnects after its desk was closed starts anew, as after a restart."""
    visit = Visit.current(defaults)
    visit.desk.disconnected_since = None
    if visit.desk.is_closed:
        del st.session_state["visit"]
        visit = Visit.current(defaults)
    if context := get_script_run_ctx():
        visit.desk.session_id = context.session_id
    return visit

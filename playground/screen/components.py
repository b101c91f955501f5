"""The picker and the player. Each is a few lines that load its modules from our own route."""

import json
from functools import cache
from typing import Any

import streamlit as st

from playground import assets
from playground.screen.thumbnails import thumbnails
from playground.screen.visit import ChangeResult, Visit
from playground.server.bodies import get_max_upload_bytes
from playground.settings.applicability import NUMERIC_ONLY
from playground.settings.catalogue import FIELDS
from playground.settings.choices import FEATURES

_LOADER = """
const root = new URL(location.pathname.replace(/\\/?$/, "/_playground/"), location.origin);
window.playground ??= fetch(new URL("web/%s", root)).then((reply) => reply.json()).then(install);
const ready = window.playground.then((load) => load("%s.js"));
const fixed = %s;
export default (component) => void ready.then((entry) =>
  entry.render({ ...component, data: { ...fixed, ...component.data } }, root));
"""
# What never changes is written in at start-up, so that no visitor waits for it.
_FIXED = {"picker": {"sources": thumbnails()}, "player": {}}
_SCRIPTS = {
    name: assets.BOOT + _LOADER % (assets.VERSION, name, json.dumps(fixed))
    for name, fixed in _FIXED.items()
}


def picker(visit: Visit) -> None:
    choices = visit.choices
    selected = {name: choices[name] for name in ("data", "file", "test")}
    _mount("picker", selected | {"mostBytes": get_max_upload_bytes()})


def player(visit: Visit) -> None:
    def handle_request() -> None:
        if message := st.session_state["player"].change:
            texts = {str(name): str(text) for name, text in message["texts"].items()}
            visit.handle_request(int(message["id"]), texts, reset=bool(message["reset"]))

    choices, loaded = visit.choices, visit.loaded
    data, selection = loaded.dataset, loaded.selection
    _mount(
        "player",
        {
            "desk": visit.desk.token,
            "link": choices.link(),
            "settings": choices.texts(choices.names()),
            "data": choices.texts(choices.data_names())
            | (selection.identity() if selection else {}),
            "undoable": {
                "values": choices.texts(("start", "test")),
                "scope": choices.texts((*FEATURES, *choices.data_names())),
                "algorithm": choices["algorithm"],
            },
            "algorithmNames": choices.algorithm_names(),
            "fields": _panel_fields(len(data.classes) > 2, data.texts is not None),
            "changes": visit.changes,
            **_serialize_result(visit.change_result),
            "waiting": dict(visit.change_result.texts) if visit.change_result.missing else {},
            "reply": {"id": visit.request_id, **_serialize_result(visit.request_result)},
        },
        on_change_change=handle_request,
    )


def _serialize_result(result: ChangeResult) -> dict[str, Any]:
    return {"complaints": result.complaints, "refused": result.refused, "missing": result.missing}


@cache
def _panel_fields(many_classes: bool, texts: bool) -> dict[str, Any]:
    """The settings that the player's panels show, as far as they make sense for this data."""
    options = {name: dict(it.titles()) for name, it in FIELDS.items() if it.place == "panel"}
    if many_classes:
        options["class_weight"] = {"1": "equal", "balanced": "balanced"}
    needless = NUMERIC_ONLY if texts else ()
    return {
        name: {"label": FIELDS[name].label, "help": FIELDS[name].help, "options": [*titles.items()]}
        for name, titles in options.items()
        if name not in needless
    }


def _mount(name: str, data: dict[str, Any], **callbacks: Any) -> None:
    component = st.components.v2.component(name, js=_SCRIPTS[name], isolate_styles=False)
    component(key=name, data=data, **callbacks)

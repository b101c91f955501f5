"""The routes' answers to malformed requests, and their order under load, without a socket."""

import asyncio
import inspect
import json
import random
import threading
from collections.abc import Mapping
from typing import (
    Any,
    Literal,
    TypeAliasType,
    Union,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)

import pytest
from starlette.applications import Starlette

from playground.lessons import shelf
from playground.server.desk import Desk
from playground.server.questions import QUESTIONS
from playground.server.routes import routes
from tests.event_loop import run_async

APP = Starlette(routes=routes())
RECIPE = {"link": {"n": "20", "algorithm": "logistic"}, "edits": "", "picks": {}}
JSON_VALUES = [None, True, -1, 5, 0.5, 10**400, "", "x", "\ud800", [], [[]], ["x"], {}, {"x": []}]


async def post(desk, path, body):
    """The status and the body. An exception that would be a 500 propagates."""
    content = body if isinstance(body, bytes) else json.dumps(body).encode()
    incoming, sent = asyncio.Queue(), []
    incoming.put_nowait({"type": "http.request", "body": content})

    async def send(message):
        sent.append(message)

    scope = {"type": "http", "method": "POST", "path": f"/_playground/{path}", "query_string": b""}
    await APP(scope | {"headers": [(b"x-desk", desk.token.encode())]}, incoming.get, send)
    return sent[0]["status"], sent[1]["body"]


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ([RECIPE | {"edits": 5}, {"step": 0}], "recipe.edits"),
        ([RECIPE | {"link": []}, {"step": 0}], "recipe.link"),
        ([RECIPE | {"link": {"n": 20}}, {"step": 0}], "recipe.link.n"),
        ([RECIPE | {"picks": {"one": 1}}, {"step": 0}], "recipe.picks"),
        ([RECIPE | {"picks": {"1": 10**30}}, {"step": 0}], "recipe.picks.1"),
        ([{"link": {}}, {"step": 0}], "recipe.edits"),
        ([RECIPE, {}], "details.step"),
        ([RECIPE, {"step": "0"}], "details.step"),
        ([RECIPE, {"step": True}], "details.step"),
        ([RECIPE, {"step": 0, "scene": 1}], "'scene'"),
        ([RECIPE], "[recipe, details]"),
        (b"", "JSON"),
        (b"\xff\xfe{", "JSON"),
        pytest.param(b"[" * 1_000_000, "JSON", id="deeply nested"),
    ],
)
def test_a_malformed_request_gets_400_that_names_the_field(body, field):
    status, message = run_async(post(Desk(), "ask/opening", body))
    assert status == 400 and field in message.decode()


def generate_value(annotation, name, generator):
    """A value of the right type, which is often out of range or of the wrong length."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if isinstance(annotation, TypeAliasType):
        return generate_value(annotation.__value__, name, generator)
    if origin is Literal:
        return generator.choice(arguments)
    if origin is Union:
        return generate_value(generator.choice(arguments), name, generator)
    if origin is list:
        length = generator.choice([0, 1, 2, 3, 3, 4])
        return [generate_value(arguments[0], name, generator) for _ in range(length)]
    if origin is Mapping:
        keys = generator.sample(["step", "threshold", "algorithm", "settings", "view", "edits"], 2)
        return {key: generate_value(arguments[1], key, generator) for key in keys}
    if is_typeddict(annotation):
        types = get_type_hints(annotation)
        return {key: generate_value(types[key], key, generator) for key in types}
    if name == "source":
        return generator.choice([shelf.sources()["neuron"], "title = 5", "\ud800"])
    choices = {
        Any: JSON_VALUES,
        type(None): [None],
        bool: [False, True],
        int: [0, 1, 2, -1, -(2**53), 2**53],
        float: [0, 0.5, -1.5, 1e308, -1e308, float("nan"), float("inf")],
        str: ["", "1", "log", "perceptron", "csv", "py", "\ud800", "9" * 5_000],
    }
    return generator.choice(choices[annotation])


@pytest.mark.parametrize("question", QUESTIONS)
def test_no_request_gets_500_or_logs_a_traceback(question, caplog):
    handler, generator, desk = QUESTIONS[question], random.Random(question), Desk()
    types = get_type_hints(handler)
    names = list(inspect.signature(handler).parameters)[1:]
    recipe = RECIPE | {"link": RECIPE["link"] | {"epochs": "3"}}

    async def send_requests():
        for _ in range(12 if names else 1):
            details = {name: generate_value(types[name], name, generator) for name in names}
            assert (await post(desk, f"ask/{question}", [recipe, details]))[0] in (200, 400, 422)
            for field in (*recipe, *names):
                wrong = {field: generator.choice([[{"x": [[]]}], 10**400])}
                body = [recipe | wrong, details] if field in recipe else [recipe, details | wrong]
                assert (await post(desk, f"ask/{question}", body))[0] == 400, wrong

    run_async(send_requests())
    assert "Traceback" not in caplog.text


def test_forty_slow_requests_of_one_visitor_do_not_hold_up_another(monkeypatch):
    completed, other_answered = [], threading.Event()

    def wait_for_other(scene):
        other_answered.wait(timeout=0.5)
        return {}

    monkeypatch.setitem(QUESTIONS, "slow", wait_for_other)

    async def send(desk, question, details):
        assert (await post(desk, f"ask/{question}", [RECIPE, details]))[0] == 200
        completed.append(question)
        if question == "source":
            other_answered.set()

    async def send_all():
        busy = Desk()
        slow = [asyncio.create_task(send(busy, "slow", {})) for _ in range(40)]
        await asyncio.sleep(0)
        await asyncio.gather(*slow, send(Desk(), "source", {}))

    run_async(send_all())
    assert len(completed) == 41 and completed.index("source") <= 2

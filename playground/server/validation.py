"""Validate a request's JSON against the type annotations of the function that handles it."""

import inspect
import json
import math
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import (
    Any,
    Literal,
    TypeAliasType,
    TypedDict,
    Union,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)

_MAX_INTEGER = 2**53  # a browser's numbers hold no larger one exactly


class MalformedRequestError(Exception):
    """The body is not one that the player sends. The message names the field."""


class Recipe(TypedDict):
    link: Mapping[str, str]
    edits: str
    picks: Mapping[str, int]  # point ids by step


def parse_request(body: bytes, handler: Callable[..., object]) -> tuple[Recipe, dict[str, Any]]:
    """Parse `[recipe, details]`, where `details` holds the keyword arguments of `handler`."""
    try:
        parsed = json.loads(body)
    except (ValueError, RecursionError) as error:
        raise MalformedRequestError("body: expected JSON.") from error
    if not isinstance(parsed, list) or len(parsed) != 2:
        raise MalformedRequestError("body: expected [recipe, details].")
    recipe = _convert(parsed[0], Recipe, "recipe")
    if not all(step.isdecimal() and len(step) <= 15 for step in recipe["picks"]):
        raise MalformedRequestError("recipe.picks: expected step numbers as keys.")
    return recipe, _convert_fields(parsed[1], *_get_fields(handler), "details")


@cache
def _get_fields(owner: Any) -> tuple[dict[str, Any], frozenset[str]]:
    """The types of a TypedDict's keys or a handler's keyword parameters, and the required ones."""
    types = get_type_hints(owner)
    if is_typeddict(owner):
        return types, owner.__required_keys__
    keywords = [
        it for it in inspect.signature(owner).parameters.values() if it.kind == it.KEYWORD_ONLY
    ]
    required = frozenset(it.name for it in keywords if it.default is it.empty)
    return {it.name: types[it.name] for it in keywords}, required


def _convert_fields(
    value: object, types: Mapping[str, Any], required: frozenset[str], path: str
) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise MalformedRequestError(f"{path}: expected an object.")
    if missing := required - value.keys():
        raise MalformedRequestError(f"{path}.{min(missing)}: missing.")
    if unknown := value.keys() - types.keys():
        raise MalformedRequestError(f"{path}: unknown field {min(unknown)[:40]!r}.")
    return {name: _convert(item, types[name], f"{path}.{name}") for name, item in value.items()}


def _convert(value: Any, annotation: Any, path: str) -> Any:
    """Return `value` if it has the type `annotation`, or raise an error that names `path`."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if annotation is Any or annotation is object:
        return value
    if isinstance(annotation, TypeAliasType):
        return _convert(value, annotation.__value__, path)
    if is_typeddict(annotation):
        return _convert_fields(value, *_get_fields(annotation), path)
    if origin is Union:
        for member in arguments:
            try:
                return _convert(value, member, path)
            except MalformedRequestError:
                continue
    elif origin in (list, Sequence) and isinstance(value, list):
        if arguments[0] is float:  # JSON.stringify writes NaN and Infinity as null
            value = [math.nan if item is None else item for item in value]
        return [_convert(item, arguments[0], f"{path}[]") for item in value]
    elif origin in (dict, Mapping) and isinstance(value, dict):
        return {key: _convert(it, arguments[1], f"{path}.{key[:40]}") for key, it in value.items()}
    elif origin is Literal and value in arguments:
        return value
    elif type(value) is int:
        if annotation is int and abs(value) <= _MAX_INTEGER:
            return value
        if annotation is float and abs(value) < 10**308:
            return value if abs(value) <= _MAX_INTEGER else float(value)
    elif type(value) is annotation:
        return value
    expected = annotation.__name__ if origin is None else str(annotation)
    raise MalformedRequestError(f"{path}: expected {expected.replace('collections.abc.', '')}.")

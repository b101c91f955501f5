"""HTTP: the player's files, its questions and its uploads."""

import logging
import traceback
from collections.abc import Callable
from functools import partial

from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from playground import assets
from playground.data.shelf import Payload
from playground.memory import BUDGET, MB, OUT_OF_MEMORY
from playground.server.bodies import get_max_upload_bytes, read_body
from playground.server.desk import Desk
from playground.server.questions import QUESTIONS
from playground.server.statics import FOR_EVER
from playground.server.turns import Turns
from playground.server.validation import MalformedRequestError, parse_request

_MAX_QUESTION_BYTES = 8 * MB
_BYTES_PER_JSON_BYTE = 24  # as Python objects, at worst
_NOT_UNDERSTOOD = "The request was not understood. Reload the page."
_TURNS = Turns()
_LOGGER = logging.getLogger(__name__)


def routes() -> list[Route]:
    """They answer under any prefix, so a base path or a proxy needs no setting of ours."""
    root = "/{prefix:path}_playground"
    return [
        Route(root + "/web/{version}", _bundle),
        Route(root + "/ask/{question}", _ask, methods=["POST"]),
        Route(root + "/files", _upload, methods=["POST"]),
    ]


async def _bundle(request: Request) -> Response:
    current = request.path_params["version"] == assets.VERSION
    caching = FOR_EVER if current else "no-store"
    headers = {"Cache-Control": caching, "Content-Encoding": "gzip"}
    return Response(assets.BUNDLE, 200, headers, "application/json")


async def _ask(request: Request) -> Response:
    question = request.path_params["question"]
    if question not in QUESTIONS:
        return Response(status_code=404)
    return await _serve(request, _MAX_QUESTION_BYTES, partial(_answer, question), "questions")


def _answer(question: str, desk: Desk, body: Payload) -> bytes:
    with BUDGET.reserve(_BYTES_PER_JSON_BYTE * len(body.content), "The request"):
        return desk.answer(question, *parse_request(body.content, QUESTIONS[question]))


async def _upload(request: Request) -> Response:
    return await _serve(request, get_max_upload_bytes(), Desk.keep, "files")


async def _serve(
    request: Request, max_bytes: int, work: Callable[[Desk, Payload], bytes], queue_name: str
) -> Response:
    """A ValueError is a sentence for the person. The player prints it as it stands.

    A visitor has a queue for each `queue_name`, so that an upload waits for no training.
    """
    desk = Desk.by_token.get(request.headers.get("X-Desk", ""))
    if desk is None:
        return _refuse("The connection was lost. Reconnecting…", 410)
    take = _TURNS.unasked if "unasked" in request.query_params else _TURNS.asked
    try:
        job = partial(work, desk, await read_body(request, max_bytes, desk.account))
        reply = await take(job, request.is_disconnected, (desk.token, queue_name))
    except MalformedRequestError as error:
        return _refuse(f"{_NOT_UNDERSTOOD} ({error})", 400)
    except ValueError as problem:
        # The traceback is in a reference cycle, which would keep the body until a collection.
        problem.__traceback__ = problem.__context__ = problem.__cause__ = None
        return _refuse(str(problem), 422)
    except MemoryError:
        return _refuse(OUT_OF_MEMORY, 422)
    except ClientDisconnect:
        return Response(status_code=400)
    except (LookupError, OverflowError) as error:  # an index, a key or a number is out of range
        origin = traceback.extract_tb(error.__traceback__)[-1]
        _LOGGER.warning("%r: %.200r in %s", request.url.path, error, origin.name)
        return _refuse(_NOT_UNDERSTOOD, 400)
    except TypeError:  # the types were validated, so this is a bug
        _LOGGER.exception("%r was not understood", request.url.path)
        return _refuse(_NOT_UNDERSTOOD, 400)
    # Weights and coordinates hardly shrink, and compressing them would hold up every visitor.
    headers = {"Content-Encoding": "identity", "Cache-Control": "no-store"}
    response = Response(reply, 200, headers, "application/octet-stream")
    desk.account.charge(response, len(reply), pinned=True)  # a slow client may hold it for long
    return response


def _refuse(message: str, status: int) -> Response:
    """`message` may quote a request, and JSON can hold a lone surrogate, which UTF-8 cannot."""
    return PlainTextResponse(message.encode(errors="replace"), status)

"""Having a reader's heavy work done apart from taps, from within any route or page.

`work` is a module's own function. It is called in another process, where it can only read, with the same
reader and the same arguments. Those and its answer are pickled.
"""

import pickle
import selectors
import socket
from collections.abc import Callable, Hashable
from functools import partial
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from flask import request

from app.context import context_of
from app.heavy.questions import Question, packed
from app.heavy.queue import Asker
from app.problems import Busy
from app.services.branch_reader import OUTSIDER, BranchReader

P = ParamSpec("P")
T = TypeVar("T")

HAS_LEFT = "infestation.has_left"
"""In a request's environment, a function that says whether its client has hung up."""


def apart(
    work: Callable[Concatenate[BranchReader, P], T], reader: BranchReader, *args: P.args, **kwargs: P.kwargs
) -> T:
    """It raises `Busy` if the queue has no room, and a `Problem` for any refusal by `work`."""
    return cast(T, _ask((work, args, kwargs), reader))


def once(
    work: Callable[Concatenate[BranchReader, P], T], reader: BranchReader, *args: P.args, **kwargs: P.kwargs
) -> T:
    """As `apart`, for an answer that follows from what the reader sees. It is shared: never change it."""
    question = (work, args, kwargs)
    return cast(T, _ask(question, reader, _key(question, reader)))


def for_the_public(
    work: Callable[Concatenate[BranchReader, P], T], reader: BranchReader, *args: P.args, **kwargs: P.kwargs
) -> T:
    """As `once`, for whoever opens a link. They are all one asker, so no crowd can fill the queue.

    Those for whom there is no room get the answer from before the latest events, if it is still kept.
    """
    question = (work, args, kwargs)
    key = _key(question, reader)
    try:
        return cast(T, _ask(question, reader, key, asker="the public"))
    except Busy:
        if (earlier := context_of().heavy.newest(lambda kept: kept[1:] == key[1:])) is None:
            raise
        return cast(T, earlier)


def _key(question: Question, reader: BranchReader) -> tuple[Hashable, ...]:
    """Only its first part follows from the log."""
    apart_from_log = (reader.branch.key, reader.campaign_name, reader.pictures.cache_key())
    return reader.cache_key(), pickle.dumps(question), *apart_from_log


def _ask(question: Question, reader: BranchReader, key: Hashable | None = None, asker: str = "") -> Any:
    context, caller = context_of(), reader.caller
    # A token is one asker, whoever it acts for. A member who reads as an outsider is told by their address.
    id = asker or (f"from {request.remote_addr}" if caller == OUTSIDER else caller.id.partition(" ")[0])
    return context.heavy.ask(context.tracker, Asker(id, _has_left()), packed(question, reader), key)


def _has_left() -> Callable[[], bool]:
    """WSGI has no way to tell, so each server has its own."""
    environ = request.environ
    if connection := environ.get("gunicorn.socket"):
        return partial(_is_closed, connection)
    return environ.get(HAS_LEFT) or environ.get("waitress.client_disconnected") or (lambda: False)


def _is_closed(connection: socket.socket) -> bool:
    with selectors.DefaultSelector() as selector:
        selector.register(connection, selectors.EVENT_READ)
        try:
            # Beneath any TLS, which cannot peek.
            return bool(selector.select(0)) and not socket.socket.recv(connection, 1, socket.MSG_PEEK)
        except OSError:
            return True

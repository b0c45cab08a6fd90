"""A question about a branch and its answer, as they pass between processes."""

import logging
import pickle
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from app.problems import EXPLAINED, internal_error, problem_of
from app.services import people
from app.services.branch_reader import BranchReader
from app.services.name_book import NO_NAMES
from app.services.tokens import Role
from app.services.tracker import Tracker

log = logging.getLogger(__name__)

Question = tuple[Callable[..., Any], tuple[Any, ...], dict[str, Any]]
"""A function of a reader, and its further arguments."""


def packed(question: Question, reader: BranchReader) -> bytes:
    # A book of names holds a whole state, so it is left behind.
    caller = replace(reader.caller, book=NO_NAMES, secret="")
    return pickle.dumps((question, reader.bookmark()._replace(caller=caller)))


def answer(tracker: Tracker, asked: bytes) -> bytes:
    """What a packed question gives, or else the `Problem` that it meets, pickled."""
    try:
        (work, args, kwargs), mark = pickle.loads(asked)
        if mark.caller.role is Role.PLAYER:
            mark = mark._replace(caller=people.as_today(tracker, mark.caller))
        return pickle.dumps(work(BranchReader.opened_at(tracker, mark), *args, **kwargs))
    except EXPLAINED as error:
        return pickle.dumps(problem_of(error))
    except Exception:
        log.exception("Unexpected failure in heavy work")
        return pickle.dumps(internal_error())

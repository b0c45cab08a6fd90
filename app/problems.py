"""Every refusal as an RFC 9457 problem, with a stable code."""

from http import HTTPStatus
from typing import Any

from events.base import NewerRelease
from events.log.errors import StorageError
from rules.dice import DiceNeeded
from rules.refusals import Forbidden, Invalid, Refusal


class Problem(Exception):
    def __init__(self, status: int, code: str, detail: str, **more: Any) -> None:
        super().__init__(detail)
        self.status = status
        self.code = code
        self.detail = detail
        self.more = more

    def __reduce__(self) -> tuple[Any, ...]:
        return Problem, (self.status, self.code, self.detail), vars(self)

    @property
    def headers(self) -> dict[str, str]:
        return {"Retry-After": "1"} if self.status == 503 else {}

    @property
    def body(self) -> dict[str, Any]:
        title = HTTPStatus(self.status).phrase
        fields = {"type": "about:blank", "title": title, "status": self.status, "code": self.code}
        return fields | {"detail": self.detail} | self.more


class Malformed(Problem):
    """A request that does not fit its schema, in marshmallow's words and with the API's names."""

    def __init__(self, errors: dict[str, list[str]]) -> None:
        detail = " ".join(f"{field}: {' '.join(messages)}" for field, messages in list(errors.items())[:3])
        super().__init__(422, "invalid", detail, errors=errors)


class Busy(Problem):
    """Heavy work that cannot be done just now."""

    def __init__(self, status: int, code: str, why: str) -> None:
        super().__init__(status, code, f"{why} Try again in a moment.")

    def __reduce__(self) -> tuple[Any, ...]:
        return Busy, (self.status, self.code, ""), vars(self)

    @property
    def headers(self) -> dict[str, str]:
        # A browser that has gone to the address itself asks again unbidden.
        return {"Retry-After": "3", "Refresh": "3"}


def internal_error() -> Problem:
    return Problem(500, "internal_error", "The tracker has a fault. Nothing was written; see its log.")


def invalid(field: str, detail: str) -> Problem:
    return Problem(422, "invalid", detail, errors={field: [detail]})


def not_found(what: str, id: str) -> Problem:
    return Problem(404, "not_found", f"There is no {what} called {id}.")


def not_allowed(detail: str) -> Problem:
    return Problem(403, "not_allowed", detail)


EXPLAINED = (Problem, Refusal, StorageError, NewerRelease)


def problem_of(error: Exception) -> Problem:
    """One of the `EXPLAINED` errors as a problem."""
    match error:
        case Problem():
            return error
        case Refusal():
            return _of_refusal(error)
        case StorageError():
            return Problem(507 if error.code == "disk_full" else 503, error.code, str(error))
        case NewerRelease():
            return Problem(409, "newer_release", str(error))
    raise error


def _of_refusal(refusal: Refusal) -> Problem:
    where: dict[str, Any] = {"within": refusal.within} if refusal.within else {}
    if isinstance(refusal, Forbidden):
        more = {name: value for name in ("rule", "remedy", "can_force") if (value := getattr(refusal, name))}
        return Problem(409, refusal.code, refusal.detail, **where | more)
    if isinstance(refusal, DiceNeeded):
        call = refusal.call
        needs = {"roll": call.name, "count": call.count, "sides": call.sides, "prompt": call.prompt}
        needs |= {"have": refusal.have} | ({"action": refusal.action} if refusal.action else {})
        needs |= {"secret": True} if call.secret else {}
        return Problem(422, "dice_needed", refusal.detail, needs=needs, **where)
    field = refusal.field if isinstance(refusal, Invalid) else ""
    return invalid(".".join(filter(None, (refusal.within, field))), refusal.detail)

"""The problem replies, as the OpenAPI document describes them."""

from typing import Any

import msgspec
from msgspec import UNSET, UnsetType

from app.problems import Problem, invalid, not_allowed, not_found
from rules.past.consequences import Skipped
from rules.refusals import Remedy


class Needs(msgspec.Struct):
    """Dice that are wanted. Send again, with `have` and `count` more faces in `dice` under `roll`."""

    roll: str
    count: int
    sides: int
    prompt: str
    have: list[int]
    action: str | UnsetType = UNSET
    secret: bool | UnsetType = UNSET


class ProblemDetails(msgspec.Struct):
    """An RFC 9457 problem. `code` is stable. `within` is the refused part of a batch or a change."""

    type: str
    title: str
    status: int
    code: str
    detail: str
    errors: dict[str, list[str]] | UnsetType = UNSET
    rule: str | UnsetType = UNSET
    remedy: Remedy | UnsetType = UNSET
    can_force: bool | UnsetType = UNSET
    within: str | UnsetType = UNSET
    needs: Needs | UnsetType = UNSET
    skipped: list[Skipped] | UnsetType = UNSET
    head: int | UnsetType = UNSET


_NEEDS = {"roll": "to_hit", "count": 2, "sides": 6, "prompt": "2 dice, 4+ to hit Mob", "have": []}
_SKIPPED = {"action": "a7", "reason": "Vex is not infected.", "was": "Vex is treated."}

# By status: what it means, and examples.
PROBLEMS: dict[int, tuple[str, list[Problem]]] = {
    400: ("The body is not JSON.", [Problem(400, "not_json", "The body is not JSON: Expecting value.")]),
    401: (
        "No token, or a bad one.",
        [Problem(401, "bad_token", "That token is unknown or has been revoked.")],
    ),
    403: ("The token's role does not allow it.", [not_allowed("“Advance” is for a GM.")]),
    404: ("The path names nothing that this token can see.", [not_found("campaign", "aerni")]),
    409: (
        "It clashes with the rules, the state or an id in use. To get past `would_skip`, send `on_conflict`.",
        [
            Problem(409, "forbidden_by_rules", "Vex's autogun is empty.", rule="A2"),
            Problem(409, "id_taken", "The id vex is taken by another model. Choose a new one."),
            Problem(409, "would_skip", "This would leave out 1 action.", skipped=[_SKIPPED]),
        ],
    ),
    412: ("If-Match is not the head.", [Problem(412, "stale_head", "The branch has moved on.", head=58)]),
    413: ("It is past a stated limit.", [Problem(413, "too_large", "The body is over the limit.")]),
    422: (
        "A bad field, parameter, id or die; or dice are needed.",
        [
            invalid("shooter", "There is no survivor or zombie group called vx."),
            Problem(422, "dice_needed", "Roll 2 dice, 4+ to hit Mob.", needs=_NEEDS),
        ],
    ),
    429: (
        "This token has its share of heavy work waiting. Ask again after `Retry-After` seconds.",
        [Problem(429, "too_many_requests", "Your other requests are still being worked on.")],
    ),
    503: (
        "The database is busy or damaged, or the queue for heavy work is full. Nothing was written.",
        [
            Problem(503, "database_busy", "Another program is holding the database."),
            Problem(503, "busy", "The tracker has too much to work out just now."),
        ],
    ),
    507: ("The disk is full. Nothing was written.", [Problem(507, "disk_full", "The disk is full.")]),
}


def problem_response(status: int, schema: object) -> dict[str, Any]:
    meaning, problems = PROBLEMS[status]
    examples = {problem.code: {"value": problem.body} for problem in problems}
    return {
        "description": meaning,
        "content": {"application/problem+json": {"schema": schema, "examples": examples}},
    }

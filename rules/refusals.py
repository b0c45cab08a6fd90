"""The ways in which the rules say no. Each carries a sentence that a player can act on."""

import re

import msgspec

_MSGSPEC_WORDS = {
    "`int`": "a whole number",
    "`float`": "a number",
    "`str`": "text",
    "`bool`": "yes or no",
    "`array`": "a list",
    ">=": "of at least",
    "<=": "of at most",
    "Invalid enum value": "There is no choice called",
    "`": "",
}


class Refusal(Exception):
    def __init__(self, detail: str) -> None:
        super().__init__(detail)
        self.detail = detail
        # Where in a larger request the refused action sits, such as "actions.3".
        self.within = ""


class Remedy(msgspec.Struct):
    """Actions after which a refused one can be sent again. `label` offers them."""

    label: str
    actions: list[dict[str, str]]


class Forbidden(Refusal):
    """The rules, or the present state, do not allow it. With `can_force`, a GM may overrule that."""

    def __init__(
        self,
        rule: str | None,
        detail: str,
        *,
        code: str = "forbidden_by_rules",
        remedy: Remedy | None = None,
        can_force: bool = False,
    ) -> None:
        super().__init__(detail)
        self.rule = rule
        self.code = code
        self.remedy = remedy
        self.can_force = can_force


class Invalid(Refusal):
    """A field is wrong, whatever the state."""

    def __init__(self, field: str, detail: str) -> None:
        super().__init__(detail)
        self.field = field


class Unknown(Refusal):
    """The request holds an id that names nothing. The engine finds the field that holds it."""

    def __init__(self, id: str, detail: str) -> None:
        super().__init__(detail)
        self.id = id


def misfit(error: msgspec.ValidationError, within: str = "") -> Invalid:
    """What msgspec found wrong with a request, or with the part of it `within`."""
    fault, _, at = str(error).partition(" - at `$")
    for theirs, ours in _MSGSPEC_WORDS.items():
        fault = fault.replace(theirs, ours)
    path = within + re.sub(r"\[(\d+)]", r".\1", at.rstrip("`"))
    return Invalid(path.lstrip(".") or "type", f"{fault}.")


def taken(what: str, id: str) -> Forbidden:
    return Forbidden(None, f"The id {id} is taken by another {what}. Choose a new one.", code="id_taken")

"""Values, descriptions and problems as a page says them."""

import re
from fractions import Fraction
from functools import lru_cache

from app.problems import Malformed, Problem
from events.fields import SLUG
from projections.story import DAY, HOUR, counted, spoken, when
from rules.action import ACTIONS, titled

NONE = "\N{EN DASH}"
_SHORT_NAMES = {"ld": "Ld", "gm_notes": "GM's notes"} | {
    name: name.upper() for name in ("ws", "bs", "s", "t", "w", "i", "a", "ap", "av")
}
_MARSHMALLOW_WORDS = {
    r"Missing data for required field|Field may not be null": "This is needed",
    r"Not a valid integer": "Give a whole number",
    r"Not a valid number": "Give a number",
    r"Must be greater than or equal to (\S+) and less than or equal to": r"Give \1 to",
    r"Must be greater than or equal to": "Give at least",
    r"Must be less than or equal to": "Give at most",
    r"Length must be between (\d+) and (\d+)": r"Its length must be \1 to \2",
    r"Longer than maximum length": "Too long: the limit is",
    r"Must be one of:": "Choose from",
}
# A page picks these from a list, so one that is missing was not mistyped, and its id was never seen.
_GONE = re.compile(
    r".* no (survivor or zombie group|survivor|zombie group|vehicle|battle|location|cloud|unit) "
    rf"called {SLUG}\..*"
)


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


@lru_cache(maxsize=1024, typed=True)
def title_of(name: object) -> str:
    """A name from the code as a label: out_of_action and OutOfAction are both "Out of action"."""
    text = str(name)
    return _SHORT_NAMES.get(text) or sentence(
        spoken(re.sub(r"(?<=[a-z])[A-Z]", lambda c: f" {c[0].lower()}", text))
    )


def event_title(type: str) -> str:
    """survivor.bitten is "Survivor bitten"."""
    return title_of(type.replace(".", " "))


def for_players(description: str) -> str:
    """A declaration's description, with fields and actions named as the forms name them."""
    text = " ".join(description.split())
    text = re.sub(r"`?([\w-]+\.[a-z_]+)`?", lambda it: titled(it[1]) if it[1] in ACTIONS else it[0], text)
    text = re.sub(r"`([^`]*)`", lambda name: f"“{spoken(name[1])}”", text)
    return re.sub(r"\b[Nn]ull\b", "None", re.sub(r"(?<=\w)_(?=\w)", " ", text))


def for_page(problem: Problem) -> Problem:
    """A problem without what only a bot's author could follow. Its code and its fields stay as they are."""
    if not (errors := problem.more.get("errors")):
        return problem
    reword = _plainly if isinstance(problem, Malformed) else _without_id
    errors = {path: [reword(message) for message in messages] for path, messages in errors.items()}
    detail = _without_id(problem.detail)
    if isinstance(problem, Malformed):
        detail = " ".join(f"{_label_of(path)}: {' '.join(errors[path])}" for path in list(errors)[:3])
    return Problem(problem.status, problem.code, detail, **problem.more | {"errors": errors})


def _plainly(message: str) -> str:
    for theirs, ours in _MARSHMALLOW_WORDS.items():
        message = re.sub(theirs, ours, message)
    return for_players(message)


def _without_id(message: str) -> str:
    gone = _GONE.fullmatch(message)
    return f"That {gone[1]} is no longer there." if gone else message


def _label_of(path: str) -> str:
    """The last name in a path such as attacks.0.target."""
    return title_of(next((step for step in reversed(path.split(".")) if not step.isdigit()), path))


def hour_of(minute: int) -> str:
    return when(minute).partition(", ")[2]


def span_of(minutes: int) -> str:
    """A length of campaign time, to its two largest units."""
    days, rest = divmod(max(0, minutes), DAY)
    parts = [(days, "day"), (rest // HOUR, "hour"), (0 if days else rest % HOUR, "minute")]
    return " ".join(counted(count, unit) for count, unit in parts if count) or "no time"


def or_better(need: int | None) -> str:
    return f"{need}+" if need else NONE


def percent(chance: Fraction | str | float) -> str:
    return f"{float(Fraction(chance)):.0%}"

"""Making a verb agree with a name that a player chose: "Porters join", but "The mob joins"."""

import re
from functools import lru_cache

_IRREGULAR_VERBS = {"is": "are", "was": "were", "has": "have"}
_PLURALS_WITHOUT_S = {"dead", "undead", "damned", "infected", "people", "children", "folk", "boyz"}
# What follows one of these is not the subject, as in "Porters of the dock".
_PREPOSITION = re.compile(r"\s(?:of|from|in|at|on|by|with|near|under|behind)\s|[(,]")


@lru_cache
def sounds_plural(name: str) -> bool:
    """Only for the name of a group. Nothing in a name tells Hicks from Porters."""
    words = re.findall(r"[^\W\d_][\w'-]+", _PREPOSITION.split(name.casefold())[0])
    noun = words[-1] if words else ""
    return noun in _PLURALS_WITHOUT_S or bool(re.search(r"(?:[^sui']s|men)$", noun))


@lru_cache
def agreed(phrase: str, *, plural: bool) -> str:
    """A phrase that starts with a singular verb, such as "is webbed", for a subject of either number."""
    if not plural:
        return phrase
    return re.sub(r"^\w+", lambda verb: _plural_of(verb[0]), phrase)


def possessive(name: str, *, plural: bool) -> str:
    return name + ("'" if plural and name.endswith("s") else "'s")


def _plural_of(verb: str) -> str:
    if re.search(r"..ies$", verb):
        return verb[:-3] + "y"
    return _IRREGULAR_VERBS.get(verb) or re.sub(r"(?<=ch|sh|ss)es$|(?<=o)es$|s$", "", verb)

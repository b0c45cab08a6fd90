"""Catalogues spell one thing in many ways: "Tactical Marines, Legion" is a "Legion Tactical Marine"."""

import re
from functools import lru_cache

_SORTING = re.compile(r"^(?:[^\w\"'(=+@<\[]+|\d{1,2}[).:] +|[A-Za-z]\) +)+")
_COUNTED = re.compile(r"(\d{1,2}) ?x? +(?=[^\W\d])")
_ARMED = re.compile(r" (?:w/|w\.|with\b)", re.IGNORECASE)
_AND = re.compile(r" (?:and|&|\+|with) | w[/.] ?|, ", re.IGNORECASE)
_MODE = re.compile(r" ?[(\[]| [-\u2013\u2014] |: |, ")
_NUMBERS = {"a": 1, "an": 1, "one": 1, "two": 2, "pair of": 2, "a pair of": 2, "three": 3, "four": 4}
# "12 gauge shotgun" and "two handed axe" are one weapon each.
_MEASURE = r"(?:gauge|bore|[mc]m|cal|calibre|inch|ft|foot|lb|pound|shot|shooter|h|hand(?:ed)?(?! \w+s$))\b"
_SEVERAL = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"(?P<count>[0-9]{1,2}) ?(?:x |[\xd7*] ?)(?P<name>.+)",
        r"[x\xd7] ?(?P<count>[0-9]{1,2}) (?P<name>.+)",
        rf"(?P<count>[0-9]{{1,2}}|a pair of|{'|'.join(_NUMBERS)}) (?!{_MEASURE})(?P<name>.+)",
        r"(?P<name>.+?)(?: \(?[x\xd7]| ?[\xd7*]) ?(?P<count>[0-9]{1,2})\)?",
    )
]
_FILLER = {"and", "or", "of", "the", "with", "w", "a", "in", "on", "x"}


def tidy(name: str) -> str:
    """Without the symbols and numbers by which a catalogue sorts it."""
    return _SORTING.sub("", name).strip("* ").replace(" ,", ",") or name


def counted(name: str) -> tuple[int, str]:
    """How many a name such as "5 Grots" stands for, and the rest of it."""
    found = _COUNTED.match(name)
    return (int(found[1]), name[found.end() :]) if found and int(found[1]) else (1, name)


@lru_cache(maxsize=4096)
def how_many(weapon: str) -> tuple[int, str]:
    """The count in "2x knife", "knife x2" or "two knives", and the rest of it."""
    for pattern in _SEVERAL:
        if found := pattern.fullmatch(weapon):
            count = found["count"]
            return int(count) if count.isdigit() else _NUMBERS.get(count.lower(), 1), found["name"]
    return 1, weapon


def singular(word: str) -> str:
    for plural, one in (
        ("ss", "ss"),
        ("us", "us"),
        ("knives", "knife"),
        ("men", "man"),
        ("s", ""),
        ("z", ""),
    ):
        if word.endswith(plural) and len(word) > 3:
            return word.removesuffix(plural) + one
    return word


@lru_cache(maxsize=4096)
def words(name: str) -> frozenset[str]:
    return frozenset(singular(word) for word in re.findall(r"[^\W\d_]+", name.casefold())) - _FILLER


def model_words(name: str) -> frozenset[str]:
    """The words for who it is, without those for what they carry."""
    return words(unadorned(name))


def unadorned(name: str) -> str:
    """Without a remark in brackets, or what it comes with."""
    return _ARMED.split(name, maxsplit=1)[0].partition("(")[0]


def is_armed(name: str) -> bool:
    """Whether it reads like "Boy w/ shoota"."""
    return bool(_ARMED.search(name))


def parts_of(name: str) -> list[str]:
    """The things in "Sword and shield", or the model and its things in "Boy w/ club & knife"."""
    return _AND.split(name)


def without_mode(name: str) -> str:
    """The weapon that "Plasma gun (maximal)" or "Scythe - sweep" is one way of using."""
    return _MODE.split(name, maxsplit=1)[0] or name


def is_plural(name: str) -> bool:
    last = name.casefold().rpartition(" ")[2]
    return singular(last) != last

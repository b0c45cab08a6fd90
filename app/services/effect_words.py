"""Effects in words. Whatever is written here reads back as the same effects."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, get_args

import msgspec

from app.files.limits import shown
from events.campaign.between_games import CounterRule, ItemRule, TableRule
from events.campaign.effects import MAX_CHANGE, MAX_EFFECTS, Figure, GameEffect
from events.marks import Mark
from projections.marks import mark_in_words
from projections.names import name_key
from projections.state.campaign import Campaign
from projections.story import counted, listed, spoken
from rules.equipment.armoury import hint, type_id
from rules.fields import slug

Named = Mapping[str, CounterRule | ItemRule | TableRule | None]
Fields = dict[str, Any]

_TIMES = "\N{MULTIPLICATION SIGN}"
_AMOUNT = r"(?:[0-9]{0,2}d[0-9]{1,3}(?: ?[+-] ?[0-9]{1,3})?|[0-9]{1,7})"
_QUOTED = r'"(?:[^"\\]|\\.)*+"'
_PHRASE = re.compile(rf"(?:{_QUOTED}|\([^()]*+\)|[^,;\n])+")
_FIGURES = {figure: figure for figure in get_args(Figure)} | {
    "invulnerable save": "invulnerable",
    "strength": "s",
    "toughness": "t",
    "initiative": "i",
    "attacks": "a",
    "leadership": "ld",
}
_SIGNS = str.maketrans(
    "\N{MINUS SIGN}\N{EN DASH}\N{LEFT DOUBLE QUOTATION MARK}\N{RIGHT DOUBLE QUOTATION MARK}", '--""'
)
_ESCAPED = {sign: f"\\u{sign:04x}" for sign in _SIGNS}
_NOTHING = ("", "-", "\N{EM DASH}", "none", "nothing", "no effect", "n/a")


class NotAnEffect(ValueError):
    """Its message says why."""


class UnknownInEffect(NotAnEffect):
    """It is worded as an effect, but its counter or table is not the club's."""


def effects_told(effects: Iterable[GameEffect], campaign: Campaign) -> str:
    return ", ".join(phrase for effect in effects for phrase in effect_told(effect, campaign))


def effect_told(effect: GameEffect, campaign: Campaign) -> Iterator[str]:
    """A phrase for each thing that it does. A counter or a table that has gone does nothing."""
    rules = campaign.house_rules
    if effect.mark:
        yield f"mark: {mark_in_words(Mark(_quoted(effect.mark), effect.profile))}"
    if effect.counter in rules.counters:
        by = str(effect.by).strip()
        amount = "lose all" if effect.by == -MAX_CHANGE else by if by[0] in "+-" else f"+{by}"
        yield f"{amount} {_name_of(effect.counter, rules.counters)}"
    if effect.item:
        yield f"{str(effect.count or 1).strip()} {_TIMES} {_name_of(effect.item, rules.items)}"
    if effect.weapon:
        yield f"weapon: {spoken(type_id(campaign, effect.weapon) or effect.weapon)}"
    if effect.resupply:
        yield f"reload {'all guns' if effect.resupply is True else counted(effect.resupply, 'gun')}"
    if effect.heal:
        wounds = "all" if effect.heal is True else str(effect.heal).strip()
        yield f"heal {wounds} wound{'s' * (wounds != '1')}"
    if effect.treat:
        yield f"{effect.treat:+} against infection"
    if effect.bite:
        yield counted(int(effect.bite), "bite")
    if effect.die:
        yield "death"
    if effect.miss:
        yield f"miss {counted(effect.miss, 'game')}"
    if effect.table in rules.tables:
        yield f"roll on {_name_of(effect.table, rules.tables)}"


def _quoted(name: str) -> str:
    is_plain = name == name.translate(_SIGNS).strip(" .") and not re.search(r'[,;"()]|\s\s', name)
    return name if is_plain else json.dumps(name, ensure_ascii=False).translate(_ESCAPED)


def _unquoted(name: str) -> str:
    try:
        return str(json.loads(name)) if name.startswith('"') else name
    except ValueError:
        return name


def _name_of(id: str, known: Named) -> str:
    """The id, where the name would be taken for another's."""
    name = rule.name if (rule := known.get(id)) else None
    return _quoted(name if name and _id_of(name, known) == id else id)


def _id_of(name: str, known: Named) -> str | None:
    if (name := _unquoted(name)) in known:
        return name
    key = name_key(name)
    named = (id for id, rule in known.items() if rule and name_key(rule.name or id) == key)
    return next(named, slug(name) if slug(name) in known else None)


def _amount(text: str) -> int | str:
    text = text.replace(" ", "").upper().removeprefix("+")
    return text if "D" in text else int(text)


def _shifts(text: str) -> dict[str, int] | None:
    """From "BS -1, +1 T", if that is all that it says."""
    shifts: dict[str, int] = {}
    for part in text.lower().split(","):
        by = re.search(r"[+-] ?[0-9]{1,3}", part)
        if not by or (figure := _FIGURES.get(part.replace(by[0], "", 1).strip())) is None:
            return None
        shifts[figure] = shifts.get(figure, 0) + int(by[0].replace(" ", ""))
    return shifts


class EffectReader:
    """`table` holds, by its id, one that is being written, so that its rows can roll again."""

    def __init__(self, campaign: Campaign, table: Named | None = None) -> None:
        self._campaign = campaign
        self._rules = campaign.house_rules
        self._own = next(iter(table or ()), None)
        self._tables = {**self._rules.tables, **(table or {})}

    def read(self, words: str, mark: str = "") -> tuple[GameEffect, ...]:
        """A change of figures that has no name of its own is called `mark`."""
        effects = []
        for found in _PHRASE.findall(words.translate(_SIGNS)):
            if (phrase := found.strip().removesuffix(".")).lower() in _NOTHING:
                continue
            try:
                effects.append(msgspec.convert(self._fields(phrase, mark), GameEffect))
            except msgspec.ValidationError:
                raise NotAnEffect(f"In {shown(phrase)}, a number or a name is beyond its limit.") from None
            if not effects[-1].kinds:
                raise NotAnEffect(f"{shown(phrase)} would do nothing.")
        if len(effects) > MAX_EFFECTS:
            raise NotAnEffect(f"Give at most {MAX_EFFECTS} effects.")
        return tuple(effects)

    def _fields(self, phrase: str, mark: str) -> Fields:
        def says(pattern: str) -> re.Match[str] | None:
            return re.fullmatch(pattern, phrase, re.IGNORECASE)

        if it := says(rf"(mark: *)?({_QUOTED}|[^()]+?) *(?:\((.*)\))?"):
            if (shifts := _shifts(it[3] or "")) or (it[1] and not it[3]):
                return {"mark": _unquoted(it[2]), "profile": shifts or {}}
            if it[1]:
                raise NotAnEffect(f"{shown(it[3])} is no change of figures, such as BS -1.")
        if it := says(r"weapon: *(.+)"):
            if weapon := type_id(self._campaign, it[1]):
                return {"weapon": weapon}
            raise NotAnEffect(f"The armoury has no weapon called {it[1]}.{hint(self._campaign, it[1])}")
        if it := says(r"(?:reload|resupply)(?: all| ([0-9]{1,7}))?(?: guns?)?"):
            return {"resupply": int(it[1]) if it[1] else True}
        if it := says(rf"heals?(?: all| ({_AMOUNT}))?(?: wounds?)?"):
            return {"heal": _amount(it[1]) if it[1] else True}
        if it := says(r"([+-]?[0-9]{1,7}) against infection"):
            return {"treat": int(it[1])}
        if it := says(r"(?:a |([0-9]{1,7}) )?(?:bites?|bitten)"):
            return {"bite": int(it[1] or 1)}
        if it := says(r"loses? all (.+)"):
            return {"counter": _known("counter", it[1], self._rules.counters), "by": -MAX_CHANGE}
        if says(r"death|dead|dies?"):
            return {"die": True}
        if it := says(r"miss(?:es)? (?:the )?(?:next )?(?:a |one |([0-9]{1,7}) )?(?:game|battle)s?"):
            return {"miss": int(it[1] or 1)}
        if self._own and says(r"roll again|re-?roll"):
            return {"table": self._own}
        if it := says(r"(?:a )?roll on (.+)"):
            short = re.sub(r"(?i)^the | table$", "", it[1])
            return {"table": _id_of(it[1], self._tables) or _known("table", short, self._tables)}
        if it := says(rf"(?P<count>{_AMOUNT})(?: ?{_TIMES} ?| ?x )(?P<name>.+)") or says(
            rf"(?P<name>[^+-].*) [x{_TIMES}] ?(?P<count>{_AMOUNT})"
        ):
            item = _id_of(it["name"], self._rules.items) or _unquoted(it["name"])
            return {"item": item, "count": _amount(it["count"])}
        it = says(rf"(?P<sign>[+-] ?|gains? |loses? )?(?P<by>{_AMOUNT}) (?P<name>.+)") or says(
            rf"(?P<name>.+?) (?P<sign>[+-]) ?(?P<by>{_AMOUNT})"
        )
        return self._counted(it, mark) if it else self._found(phrase)

    def _counted(self, it: re.Match[str], mark: str) -> Fields:
        loses = (it["sign"] or "").lower().startswith(("-", "lose"))
        if not _id_of(it["name"], self._rules.counters):
            if not loses and (item := _id_of(it["name"], self._rules.items)):
                return {"item": item, "count": _amount(it["by"])}
            if shifts := _shifts(it[0]):
                if not mark:
                    raise NotAnEffect(f"Give the mark a name, as in: One eye ({it[0]}).")
                return {"mark": mark, "profile": shifts}
        counter = _known("counter", it["name"], self._rules.counters)
        if not (by := _amount("-" * loses + it["by"])):
            raise NotAnEffect(f"{shown(it[0])} would do nothing.")
        return {"counter": counter, "by": by}

    def _found(self, name: str) -> Fields:
        if item := _id_of(name, self._rules.items):
            return {"item": item}
        if weapon := type_id(self._campaign, name):
            return {"weapon": weapon}
        raise NotAnEffect(
            f"{shown(name)} is not an effect. Write such as: +2 XP, miss 1 game, mark: Grim. "
            "What only describes belongs in the text."
        )


def looks_like_effects(campaign: Campaign, words: str) -> bool:
    """Whether these are a row's effects, if perhaps faulty ones, and not its text."""
    try:
        EffectReader(campaign, {"own": TableRule()}).read(words, mark="A mark")
    except NotAnEffect as error:
        return isinstance(error, UnknownInEffect)
    return True


def _known(kind: str, name: str, known: Named) -> str:
    if id := _id_of(name, known):
        return id
    names = [rule.name or id for id, rule in known.items() if rule][:20]
    advice = f"Choose from {listed(names)}." if names else "Add it first."
    raise UnknownInEffect(f"There is no {kind} called {name}. {advice}")

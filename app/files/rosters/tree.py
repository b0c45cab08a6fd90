"""Every dialect of the roster format as one tree of selections."""

import json
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any
from xml.etree.ElementTree import ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from app.files.limits import MAX_ELEMENTS, MAX_NESTING, shown, too_deep, too_large, unreadable
from app.files.rosters.names import tidy
from app.files.rosters.profiles import Figures
from app.files.text import one_line
from events.fields import MAX_NAME

Node = dict[str, Any]

_LISTS = {"forces", "selections", "profiles", "characteristics", "costs", "categories", "rules"}
_POINTS = re.compile(r"pts?\.?|points?|point\(s\)")
_SURROGATE = re.compile("[\ud800-\udfff]")
_MAX_TEXT = 2000


@dataclass(eq=False)
class Selection:
    """`number` is a total, and `cost` takes in the number but no children."""

    name: str
    type: str
    number: int
    cost: float | None
    custom_name: str = ""
    notes: str = ""
    category: str | None = None
    keywords: list[str] = field(default_factory=list)
    profiles: list[Figures] = field(default_factory=list)
    children: list["Selection"] = field(default_factory=list)

    def walk(self) -> Iterator["Selection"]:
        yield self
        for child in self.children:
            yield from child.walk()


@dataclass
class RosterFile:
    """`selections` are the topmost ones of every force."""

    name: str | None
    system: str | None
    points: float | None
    selections: list[Selection]


class _Builder:
    """Gives XML the shape that New Recruit's JSON has."""

    def __init__(self) -> None:
        self.top: Node = {}
        self._open: list[Node | list[Node]] = [self.top]
        self._text: list[str] = []

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if len(self._open) > MAX_NESTING:
            raise too_deep()
        name, parent = tag.rpartition("}")[2], self._open[-1]
        node: Node | list[Node] = attributes
        if isinstance(parent, list):
            parent.append(attributes)
        else:
            node = parent[name] = [] if name in _LISTS else attributes
        self._open.append(node)
        self._text.clear()

    def data(self, text: str) -> None:
        self._text.append(text)

    def end(self, tag: str) -> None:
        if isinstance(node := self._open.pop(), dict) and self._text:
            node["$text"] = "".join(self._text)
        self._text.clear()

    def close(self) -> None:
        pass


def from_xml(text: str) -> RosterFile:
    _check_count(text.count("<") - text.count("</"))
    if text[:200].lstrip().lower().startswith(("<!doctype html", "<html")):
        raise unreadable("The file is a web page. Export the list as .ros, .rosz or JSON instead.")
    builder = _Builder()
    parser = DefusedXMLParser(target=builder, forbid_dtd=True)
    try:
        parser.feed(text.lstrip())
        parser.close()
    except DefusedXmlException:
        raise unreadable("The file has a DOCTYPE or entities, which no roster has.") from None
    except ParseError as error:
        raise unreadable(f"The roster's XML is damaged or cut short ({error}).") from None
    return _roster(builder.top)


def from_json(text: str) -> RosterFile:
    if '"infestation-archive"' in text[:200]:
        raise unreadable("The file is a campaign's archive, not a roster. Import it as an archive.")
    _check_count(text.count("{") + text.count("[") + text.count(",") // 4)
    try:
        top = json.loads(text)
    except RecursionError:
        raise too_deep() from None
    except ValueError as error:
        raise unreadable(f"The roster's JSON is damaged or cut short ({error}).") from None
    return _roster(top if isinstance(top, dict) else {})


def _check_count(elements: int) -> None:
    if elements > MAX_ELEMENTS:
        raise too_large(f"The file has more than the limit of {MAX_ELEMENTS:,} elements.")


def _roster(top: Node) -> RosterFile:
    if "catalogue" in top or "gameSystem" in top:
        raise unreadable("The file holds a game's data, not a roster. Export your own list instead.")
    if not isinstance(roster := top.get("roster", top if "forces" in top else None), dict):
        raise unreadable("The file is not a BattleScribe or New Recruit roster.")
    name, system = (_line(roster, key) or None for key in ("name", "gameSystemName"))
    return RosterFile(name, system, _cost(roster), list(_topmost(roster, 1)))


def _topmost(node: Node, depth: int, category: str | None = None) -> Iterator[Selection]:
    if depth > MAX_NESTING:
        raise too_deep()
    for each in _items(node, "selections"):
        yield _selection(each, depth + 2, category)
    # BattleScribe 1 files a force's selections under its categories.
    for each in _items(node, "categories"):
        yield from _topmost(each, depth + 2, _line(each, "name"))
    for each in _items(node, "forces"):
        yield from _topmost(each, depth + 2)


def _selection(node: Node, depth: int, category: str | None = None) -> Selection:
    if depth > MAX_NESTING:
        raise too_deep()
    name, categories = tidy(_line(node, "name")), _items(node, "categories")
    primary = (_line(each, "name") for each in categories if each.get("primary") in (True, "true"))
    number = _number(node, "number")
    if number is not None and (number < 0 or number % 1):
        raise unreadable(f"The roster is damaged: the number of {shown(name)} is {number}.")
    return Selection(
        name=name,
        type=_line(node, "type").lower(),
        number=1 if number is None else int(number),
        cost=_cost(node),
        custom_name=_line(node, "customName"),
        notes=(_text(node, "customNotes") or _text(node, "customDescription")).strip(),
        category=next(primary, category),
        keywords=[_line(each, "name") for each in categories],
        profiles=[_profile(each) for each in _shown(node, "profiles")]
        + [Figures(_line(each, "name"), {}) for each in _shown(node, "rules")],
        children=[_selection(each, depth + 2) for each in _items(node, "selections")],
    )


def _shown(node: Node, key: str) -> list[Node]:
    """A catalogue hides what the options chosen have replaced, such as a statline before a promotion."""
    return [each for each in _items(node, key) if each.get("hidden") not in (True, "true")]


def _profile(node: Node) -> Figures:
    values = {
        _line(each, "name"): _line(each, "value") or _line(each, "$text")
        for each in _items(node, "characteristics")
    }
    return Figures.read(_line(node, "name"), values)


def _cost(node: Node) -> float | None:
    costs = (each for each in _items(node, "costs") if _POINTS.fullmatch(_line(each, "name").casefold()))
    return next((_number(each, "value") for each in costs), _number(node, "points"))


def _items(node: Node, key: str) -> list[Node]:
    items = node.get(key) or []
    if not isinstance(items, list) or not all(isinstance(each, dict) for each in items):
        raise unreadable(f"The roster is damaged: the {key} of {shown(_line(node, 'name'))} are not a list.")
    return items


def _text(node: Node, key: str) -> str:
    if isinstance(value := node.get(key), dict):
        value = value.get("$text")
    if not isinstance(value, str | int | float):
        return ""
    if not (text := str(value)[:_MAX_TEXT]).isascii() and _SURROGATE.search(text):
        raise unreadable(f"The roster is damaged: a {key} is not valid Unicode.")
    return text


def _line(node: Node, key: str) -> str:
    return one_line(text)[:MAX_NAME].rstrip() if (text := _text(node, key)) else ""


def _number(node: Node, key: str) -> float | None:
    if not (text := _line(node, key)):
        return None
    try:
        number = float(text.replace(",", "."))
    except ValueError:
        number = math.nan
    if not abs(number) < 1e9:
        owner = shown(_line(node, "name"))
        raise unreadable(f"The roster is damaged: the {key} of {owner} is {shown(text)}, not a number.")
    return number

"""One field of a form. parts/fields.html draws it, and js/fields.js reads it back."""

from collections.abc import Container
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from msgspec import UNSET

from app.web.forms.choices import Option

IN_A_ROW = 5
MOST_TICKS = 12

Kind = Literal[
    "text",
    "long",
    "date",
    "moment",
    "real_time",
    "number",
    "loose",
    "flag",
    "select",
    "picks",
    "picture",
    "effects",
    "fixed",
    "object",
    "list",
    "map",
    "either",
]


@dataclass
class Field:
    """`value` is what it holds at first. A value that equals `default` is left out of the request.

    A list or a map has its rows as `children`, and a `blank` row to copy unless their number is fixed.
    An "either" shows one child: the `chosen`, or the one that the field which it `follows` names.
    `clearable` offers null, where leaving it empty means something else. `quick` are one-tap values.
    Where those are the players or parties that there are, `named` says which. A "picture" with a `high` is a
    list of up to so many. "effects" are typed in `words`.
    Where `options` leave some out, `finds` is their kind.

    In an edit, `was` is what is stored now, and the field is left out while it holds that, unless it is
    `always_sent`. A `merged` object goes over what is stored one child at a time.
    """

    name: str
    label: str
    value: Any = UNSET
    default: Any = UNSET
    required: bool = False
    kind: Kind = "text"
    help: str = ""
    refers: str = ""
    clearable: bool = False
    low: float | None = None
    high: float | None = None
    whole: bool = True
    slug: bool = False
    chosen: int = 0
    follows: str = ""
    options: list[Option] = field(default_factory=list)
    quick: list[str] = field(default_factory=list)
    named: str = ""
    finds: str = ""
    children: list["Field"] = field(default_factory=list)
    blank: "Field | None" = None
    hint: str = ""
    words: str = ""
    was: Any = UNSET
    always_sent: bool = False
    when_emptied: Any = None
    merged: bool = False
    up_front: tuple[str, ...] = ()

    def called(self, label: str, help: str = "") -> "Field":
        return replace(self, label=label, help=help or self.help)

    def with_a_row(self) -> "Field":
        """A list whose first row is there to be filled in."""
        return replace(self, children=self.children or [*filter(None, [self.blank])])

    def with_rows_showing(self, *names: str) -> "Field":
        """A list whose rows show these fields, however far down they are declared."""
        rows = [replace(each, up_front=names) for each in self.children]
        return replace(self, children=rows, blank=self.blank and replace(self.blank, up_front=names))

    @property
    def chosen_label(self) -> str:
        return next((each.label for each in self.options if each.value == self.value), "")

    @property
    def ticked(self) -> list[str]:
        return [each.label for each in self.options if each.value in self.value]

    @property
    def edits(self) -> bool:
        return self.was is not UNSET

    @property
    def emptied(self) -> Any:
        """What an edit sends once the field has been emptied."""
        if self.kind == "map":
            return {}
        is_list = self.kind in ("list", "picks") or (self.kind == "picture" and self.high)
        return "" if self.kind == "long" else [] if is_list else self.when_emptied

    @property
    def stands_untouched(self) -> bool:
        """Whether a row says something as it is: it was given, or its defaults say what it is."""
        named = bool(self.children) and self.children[0].has_default
        return self.given or (named and not any(each.required for each in self.children))

    @property
    def given(self) -> bool:
        return self.value is not UNSET

    @property
    def has_default(self) -> bool:
        return self.default is not UNSET

    @property
    def shown(self) -> Any:
        """What a control that cannot be empty starts as."""
        return self.value if self.given else self.default if self.has_default else None

    @property
    def folded(self) -> tuple[list["Field"], list["Field"]]:
        """A row's children: those to show, and those to fold away."""
        front, more = fold(self.children, IN_A_ROW)
        asked_for = [each for each in more if each.name in self.up_front]
        return front + asked_for, [each for each in more if each not in asked_for]


def fold(fields: list[Field], most: int, last: Container[str] = ()) -> tuple[list[Field], list[Field]]:
    """Show what is needed or filled in, and the first few of the rest.

    Those named in `last` are folded away, and so is a long list of words to tick, such as gear.
    """
    front: list[Field] = []
    more: list[Field] = []
    for each in fields:
        room = sum(other.kind != "fixed" for other in front) < most and each.name not in last
        room &= each.kind != "picks" or bool(each.refers) or len(each.options) <= MOST_TICKS
        shown = each.required or each.given or room or each.follows
        (front if shown else more).append(each)
    return front, more

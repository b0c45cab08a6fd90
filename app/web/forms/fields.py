"""A declared type as a tree of form fields."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

import msgspec
import msgspec.inspect as mi
from msgspec import UNSET

from app.services.effect_words import effects_told
from app.web.forms.choices import Choices, Option
from app.web.forms.field import Field, Kind
from app.web.words import title_of
from events.campaign.effects import Effects
from events.fields import SLUG
from events.figures import Profile
from projections.story import day_of
from rules.mode import DEFAULT_MODE, MODES

_SCALARS = (mi.IntType, mi.FloatType, mi.StrType, mi.LiteralType)
_PICKED = ("", "survivor", "zombies", "model", "vehicle", "target", "unit", "game")
_ONLY_KNOWN_NAMES = ("scribes", "winners", "to")
_RESULTS = ["Victory", "Defeat", "Draw"]
_STATLINE = {figure: place for place, figure in enumerate(Profile.__struct_fields__)}
MAX_DEPTH = 12


@dataclass(frozen=True)
class Builder:
    """With `explicit`, a value is sent even where it is the default: it may be undoing another."""

    choices: Choices
    explicit: bool = False
    depth: int = 0

    def fields_of(self, struct: type, values: Mapping[str, Any], without: Iterable[str] = ()) -> list[Field]:
        info = mi.type_info(struct)
        assert isinstance(info, mi.StructType)
        without = [*without, *([] if self.choices.for_gm else ["gm_notes"])]
        tag = [Field(info.tag_field, "", info.tag, kind="fixed")] if info.tag_field else []
        builder = self if self.depth else replace(self, choices=self.choices.naming(values))
        return tag + [
            builder._member(each, values) for each in info.fields if each.encode_name not in without
        ]

    def _member(self, declared: mi.Field, values: Mapping[str, Any]) -> Field:
        name = declared.encode_name
        base = Field(name, title_of(name), values.get(name, UNSET), required=declared.required)
        if isinstance(declared.default, str | int | float) and declared.default != "" and not self.explicit:
            base.default = declared.default
        base.clearable = declared.default is not None
        field = self.build(declared.type, base)
        if field.refers == "mode" and declared.default is None:
            plan = self.choices.state.plans.get(values.get("battle") or "")
            field = _select(
                replace(field, default=(plan and plan.mode) or DEFAULT_MODE, help=""), field.options
            )
        # A recorded request has its type, and one that named no game meant the usual one.
        if field.refers == "mode" and field.default not in self.choices.games and "type" not in values:
            games = self.choices.of("mode") or []
            first = field.value if field.given else games[0].value
            return _select(replace(field, value=first, default=UNSET, required=True), games)
        return field

    def build(self, kind: mi.Type, base: Field, nullable: bool = False) -> Field:
        extra: dict[str, Any] = {}
        if isinstance(kind, mi.Metadata):
            extra, described, kind = kind.extra or {}, kind.extra_json_schema or {}, kind.type
            base = replace(base, help=base.help or described.get("description", ""))
            base.refers = extra.get("offers") or extra.get("refers", base.refers)
        if isinstance(kind, mi.UnionType):
            return self._union(kind, base)
        base = replace(base, clearable=base.clearable and nullable)
        deeper = replace(self, depth=self.depth + 1)
        if self.depth > MAX_DEPTH:
            return replace(base, kind="loose")
        if "shape" in extra:
            return deeper._object(extra["shape"], base)
        if "effects" in extra:
            effects = msgspec.convert(base.value if isinstance(base.value, list | tuple) else (), Effects)
            return replace(base, kind="effects", words=effects_told(effects, self.choices.state))
        if "options_of" in extra:
            return deeper._mode_options(replace(base, follows=extra["options_of"]))
        match kind:
            case mi.BoolType() if base.has_default or base.required or (self.explicit and base.given):
                return replace(base, kind="flag")
            case mi.BoolType():
                return _select(base, [Option(True, "Yes"), Option(False, "No")])
            case mi.IntType() if extra.get("moment"):
                return replace(base, kind="moment", help="", hint=str(day_of(self.choices.state.clock)))
            case mi.IntType() | mi.FloatType():
                return replace(base, kind="number", low=kind.ge, high=kind.le, whole=type(kind) is mi.IntType)
            case mi.LiteralType():
                return _select(base, [Option(value, title_of(value)) for value in kind.values])
            case mi.StrType() if base.refers == "picture":
                return replace(base, kind="picture")
            case mi.StrType() if extra.get("format") == "date-time":
                return replace(base, kind="real_time")
            case mi.StrType():
                return self._text(replace(base, slug=kind.pattern == f"^{SLUG}$"), extra)
            case mi.StructType():
                return deeper._object(kind.cls, base)
            case mi.ListType() | mi.VarTupleType():
                return deeper._list(kind, base)
            case mi.DictType():
                return deeper._map(kind, base)
        return replace(base, kind="loose")

    def _text(self, base: Field, extra: dict[str, Any]) -> Field:
        if (options := self.choices.of(base.refers)) is not None:
            return _select(replace(base, finds=self.choices.finds(base.refers)), options)
        kind: Kind = "long" if extra.get("long") else "date" if extra.get("format") == "date" else "text"
        names = self.choices.names_for(*extra.get("names", ()))
        if extra.get("known"):
            return _select(base, [Option(name, name) for name in names])
        named = " or ".join(each for each in extra.get("names", ()) if each != "item")
        quick = names or (_RESULTS if base.name == "result" else [])
        return replace(base, kind=kind, quick=quick, named=named)

    def _object(self, struct: type, base: Field) -> Field:
        values = base.value if isinstance(base.value, dict) else {}
        merged = all(each.default is UNSET for each in msgspec.structs.fields(struct))
        return replace(base, kind="object", children=self.fields_of(struct, values), merged=merged)

    def _mode_options(self, base: Field) -> Field:
        panes = [self._object(mode.options, Field("", id, base.value)) for id, mode in MODES.items()]
        return replace(base, kind="either", children=[each for each in panes if each.children])

    def _list(self, kind: mi.ListType | mi.VarTupleType, base: Field) -> Field:
        item, least = kind.item_type, kind.min_length or 0
        values = list(base.value) if isinstance(base.value, list | tuple) else []
        row = Field("", base.label)
        blank = self.build(item, row)
        if blank.kind == "picture":
            return replace(base, kind="picture", high=kind.max_length)
        if least and least == kind.max_length:
            padded = enumerate([*values, *[UNSET] * least][:least], 1)
            places = [self.build(item, Field("", f"{base.label} {at}", value)) for at, value in padded]
            return replace(base, kind="list", children=places)
        if base.name in _ONLY_KNOWN_NAMES and blank.quick:
            blank = _select(blank, [Option(name, name) for name in blank.quick])
        if blank.kind == "select" and blank.refers in _PICKED and len(set(map(str, values))) == len(values):
            return replace(base, kind="picks", options=_with(blank.options, values), finds=blank.finds)
        rows = [self.build(item, replace(row, value=value)) for value in values]
        rows += [blank] * (max(least, base.required) - len(rows))
        return replace(base, kind="list", children=rows, blank=blank)

    def _map(self, kind: mi.DictType, base: Field) -> Field:
        values = base.value if isinstance(base.value, dict) else {}
        key = Field("key", "For", required=True)
        keys = self.build(kind.key_type, key)
        if keys.kind == "select" and not keys.refers:
            # A literal's values come sorted, but a statline has an order of its own.
            options = sorted(keys.options, key=lambda each: _STATLINE.get(each.value, 0))
            named = (Field(each.value, each.label, values.get(each.value, UNSET)) for each in options)
            return replace(
                base, kind="object", children=[self.build(kind.value_type, each) for each in named]
            )

        def row(name: Any, value: Any) -> Field:
            held = self.build(
                kind.value_type, Field("value", base.label, value, required=True, clearable=True)
            )
            label = key.label
            if held.kind == "object":
                label, held = "Name", replace(held, label="Figures")
            pair = [self.build(kind.key_type, replace(key, label=label, value=name)), held]
            return Field("", base.label, kind="object", children=pair)

        return replace(
            base, kind="map", children=[row(*each) for each in values.items()], blank=row(UNSET, UNSET)
        )

    def _union(self, kind: mi.UnionType, base: Field) -> Field:
        options = [each for each in kind.types if not isinstance(each, mi.NoneType)]
        if len(options) == 1:
            return self.build(options[0], base, kind.includes_none)
        base = replace(base, clearable=base.clearable and kind.includes_none)
        bare = [each.type if isinstance(each, mi.Metadata) else each for each in options]
        if all(isinstance(each, _SCALARS) for each in bare):
            words = [str(word) for each in bare if isinstance(each, mi.LiteralType) for word in each.values]
            return replace(base, kind="loose", quick=words)
        value = base.value if base.given else base.default
        fits = next((index for index, each in enumerate(bare) if _fits(each, value)), 0)
        panes = [Field("", _label_of(each, base)) for each in bare]
        panes[fits] = replace(panes[fits], value=base.value, default=base.default)
        panes = [self.build(*each) for each in zip(options, panes, strict=True)]
        return replace(base, kind="either", children=panes, chosen=fits)


def _select(base: Field, options: list[Option]) -> Field:
    if base.clearable:
        options = [*options, Option(None, "None")]
    wanted = [each for each in (base.value, base.default) if each not in (UNSET, None, "")]
    return replace(base, kind="select", options=_with(options, wanted), clearable=False)


def _with(options: list[Option], values: Iterable[Any]) -> list[Option]:
    """A past action may name what is gone today, and its form must still hold that."""
    known = [option.value for option in options]
    missing = dict.fromkeys(each for each in values if isinstance(each, str | int) and each not in known)
    return options + [Option(value, title_of(value)) for value in missing]


def _fits(kind: mi.Type, value: object) -> bool:
    if isinstance(kind, mi.StructType):
        return isinstance(value, dict) and (not kind.tag_field or value.get(kind.tag_field) == kind.tag)
    if isinstance(kind, mi.DictType | mi.ListType | mi.VarTupleType):
        return isinstance(value, dict if isinstance(kind, mi.DictType) else list)
    return isinstance(value, int | float if isinstance(kind, mi.IntType | mi.FloatType) else str)


def _label_of(kind: mi.Type, base: Field) -> str:
    if isinstance(kind, mi.StructType):
        return title_of(kind.tag or kind.cls.__name__)
    if isinstance(kind, mi.IntType | mi.FloatType):
        return "A number"
    return f"Named {base.label.lower()}" if isinstance(kind, _SCALARS) else "Several"


def plain(value: object) -> Any:
    """A struct as the JSON values that a form starts from, with the defaults that encoding it leaves out."""
    if isinstance(value, msgspec.Struct):
        value = msgspec.structs.asdict(value)
    if isinstance(value, dict):
        return {key: plain(inner) for key, inner in value.items() if inner is not UNSET}
    if isinstance(value, list | tuple):
        return [plain(each) for each in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value

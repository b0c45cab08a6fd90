"""The fields of a plan's own screen, and what a plan fills in on the screens that take it up."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import msgspec
from msgspec import UNSET

from app.web.forms.choices import Choices, Option
from app.web.forms.edits import opened
from app.web.forms.field import Field
from app.web.forms.fields import Builder, plain
from events.plans import BattlePlan, Objective
from projections.state.models import Survivor
from rules.battles.plans import PlanBattle


def planning_fields(choices: Choices, plan: BattlePlan | None, given: Mapping[str, Any]) -> dict[str, Field]:
    """Those of a plan that is being changed open with what it has, and only its name is always sent."""
    was: dict[str, Any] = {}
    if plan:
        was = {"gm_notes": ""} | plain(plan) | {"objectives": msgspec.to_builtins(list(plan.objectives))}
    fields = {each.name: each for each in Builder(choices).fields_of(PlanBattle, was | dict(given))}
    for name, each in fields.items():
        options = [option for option in each.options if option.value is not None]
        each = replace(each, clearable=False, options=options, required=name == "name")
        fields[name] = replace(opened(each, was.get(name, UNSET), always_sent=name == "name"), hint="")
    parties = [Option(name, name) for name in choices.names_for("party")]
    objectives = fields["objectives"].with_a_row()
    return fields | {
        "parties": replace(fields["parties"], kind="picks", options=parties),
        "objectives": _with_rows(objectives, _objective_row),
    }


def _with_rows(rows: Field, shaped: Callable[[Field], Field]) -> Field:
    return replace(rows, children=[*map(shaped, rows.children)], blank=rows.blank and shaped(rows.blank))


def _objective_row(row: Field) -> Field:
    """Its id is kept out of sight, so that a result which names it outlasts a change of wording."""
    id, text, points, effects = row.children
    rewards = replace(effects, label="Rewards", help="")
    kept = [replace(id, kind="fixed")] if id.given else []
    return replace(row, children=[*kept, text.called("What to do"), points, rewards])


def taken_up(plan: BattlePlan | None) -> dict[str, str]:
    """What a form that starts or reports a plan's battle opens with."""
    known = (
        {"battle": plan.id, "name": plan.name, "location": plan.location, "mode": plan.mode} if plan else {}
    )
    return {name: value for name, value in known.items() if value}


@dataclass(frozen=True)
class Spoils:
    """What can be ticked when a battle ends. parts/result.html draws it.

    Objectives go to `sides`: the parties, and the players who have none. `held` is a request being corrected.
    """

    objectives: Sequence[Objective]
    parties: list[str]
    sides: list[str]
    held: Mapping[str, Any]

    @classmethod
    def of(
        cls,
        plan: BattlePlan | None,
        team: Sequence[Survivor],
        players: Iterable[str],
        held: Mapping[str, Any],
    ) -> "Spoils":
        parties = [*(each.party for each in team), held.get("claimed_by")]
        sides = [
            *(each.party or each.player for each in team),
            *players,
            *held.get("objectives", {}).values(),
        ]
        return cls(plan.objectives if plan else (), _each_once(parties), _each_once(sides), held)


def _each_once(names: Iterable[str | None]) -> list[str]:
    return [name for name in dict.fromkeys(names) if name]

"""What a results sheet shows, blank or as it was entered. parts/sheet.html draws it."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from app.web.forms.choices import Choices, Option
from app.web.forms.field import Field
from app.web.forms.fields import Builder
from app.web.forms.plans import Spoils, taken_up
from app.web.forms.result import ResultChoice
from events.battles import BattleStarted
from events.plans import BattlePlan
from events.records import Entry
from projections.state.campaign import Campaign
from projections.state.models import Survivor
from projections.story import counted, spoken
from rules.battles.sheets import Report


@dataclass(frozen=True)
class SheetLine:
    """`row` is what was entered for them, and `note` says why they could not have played."""

    id: str
    name: str
    note: str
    played: bool
    sides: list[str]
    guns: list[str]
    row: Mapping[str, Any]

    @property
    def items(self) -> Counter[str]:
        return Counter(self.row.get("items", ()))


@dataclass(frozen=True)
class ResultsSheet:
    """`held` is the request that is being corrected or mended, or is empty."""

    lines: list[SheetLine]
    result: ResultChoice
    weapons: list[Option]
    items: list[str]
    settings: list[Field]
    held: Mapping[str, Any]
    secret_bites: bool
    plan: BattlePlan | None
    spoils: Spoils

    def planned_for(self, now: datetime) -> str:
        """The date that a blank sheet opens with. A game that was played early was not played then."""
        if self.held or not (self.plan and self.plan.scheduled_for):
            return ""
        at = datetime.fromisoformat(self.plan.scheduled_for)
        return min(at.date(), now.astimezone(at.tzinfo).date()).isoformat()


def free_to_play(state: Campaign) -> list[Survivor]:
    return [each for each in state.living() if each.standing and not each.battle]


def blank_sheet(
    choices: Choices, team: Iterable[Survivor], player: str | None = None, plan: BattlePlan | None = None
) -> ResultsSheet:
    """The plan's parties are ticked, or a player's own, or else everyone. Those who are come first."""
    parties = plan.parties if plan else ()
    ticks = {each.id: each.party in parties if parties else player in (None, each.player) for each in team}
    ticks = {id: ticked and not choices.state.survivors[id].misses for id, ticked in ticks.items()}
    return _sheet(choices, dict(sorted(ticks.items(), key=lambda each: not each[1])), {}, plan)


def proposed_sheet(choices: Choices, held: Mapping[str, Any]) -> ResultsSheet:
    if (named := held.get("survivors")) is None:
        free = free_to_play(choices.state) if held.get("party") or not held.get("entrants") else []
        plan = choices.state.plans.get(held.get("battle") or "")
        parties = [held["party"]] if held.get("party") else plan.parties if plan else ()
        named = [each.id for each in free if not parties or each.party in parties]
    return _filled_in(choices, held, named)


def entered_sheet(choices: Choices, entry: Entry) -> ResultsSheet:
    assert entry.record
    starts = (fact.event for fact in entry.facts if isinstance(fact.event, BattleStarted))
    return _filled_in(choices, entry.record.request, [id for start in starts for id in start.survivors])


def _filled_in(choices: Choices, held: Mapping[str, Any], played: list[str]) -> ResultsSheet:
    """Its rows come first and in their order, then the rest who played, then those who could have."""
    ids = [row["survivor"] for row in held.get("rows", ())] + played
    others = {each.id: False for each in free_to_play(choices.state) if each.id not in ids}
    plan = choices.state.plans.get(held.get("battle") or "")
    return _sheet(choices, dict.fromkeys(ids, True) | others, held, plan)


def _sheet(
    choices: Choices, played: Mapping[str, bool], held: Mapping[str, Any], plan: BattlePlan | None
) -> ResultsSheet:
    state = choices.state
    rows = {row["survivor"]: row for row in held.get("rows", ())}
    team = [state.survivors[id] for id in played if id in state.survivors]
    fields = Builder(choices).fields_of(Report, taken_up(plan) | dict(held))
    return ResultsSheet(
        lines=[_line(state, id, rows.get(id, {}), played=ticked) for id, ticked in played.items()],
        result=ResultChoice.of(team, held.get("entrants", ()), held),
        weapons=choices.of("weapon_type") or [],
        items=[each.name or id for id, each in state.house_rules.items.items() if each],
        settings=[each for each in fields if each.name in ("mode", "stakes", "location") and each.options],
        held=held,
        secret_bites=state.house_rules.secret_bites,
        plan=plan,
        spoils=Spoils.of(plan, team, held.get("entrants", ()), held),
    )


def _line(state: Campaign, id: str, row: Mapping[str, Any], *, played: bool) -> SheetLine:
    dry = row.get("ran_out", [])
    if (survivor := state.survivors.get(id)) is None:
        return SheetLine(id, id, note="not on the roster", played=played, sides=[], guns=dry, row=row)
    loaded = [
        name
        for name, gun in survivor.weapons.items()
        if gun.status == "ready" and state.armoury[gun.type].shoots
    ]
    absence = f"must miss {counted(survivor.misses, 'game')}" if survivor.misses else ""
    return SheetLine(
        id,
        survivor.name,
        note=absence if survivor.standing else spoken(survivor.status),
        played=played,
        sides=[side for side in (survivor.party, survivor.player) if side],
        guns=list(dict.fromkeys([*loaded, *dry])),
        row=row,
    )

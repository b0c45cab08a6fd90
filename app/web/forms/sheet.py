"""What a results sheet shows, blank or as it was entered. parts/sheet.html draws it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from app.web.forms.choices import Choices, Option
from app.web.forms.field import Field
from app.web.forms.fields import Builder
from app.web.forms.result import ResultChoice
from events.battles import BattleStarted
from events.records import Entry
from projections.state.campaign import Campaign
from projections.state.models import Survivor
from projections.story import spoken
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


@dataclass(frozen=True)
class ResultsSheet:
    """`held` is the request that is being corrected or mended, or is empty."""

    lines: list[SheetLine]
    result: ResultChoice
    weapons: list[Option]
    settings: list[Field]
    held: Mapping[str, Any]
    secret_bites: bool


def free_to_play(state: Campaign) -> list[Survivor]:
    return [each for each in state.survivors.values() if each.standing and not each.battle]


def blank_sheet(choices: Choices, team: Iterable[Survivor], player: str | None = None) -> ResultsSheet:
    """Everyone is ticked, or else a player's own, who then come first."""
    ticks = {each.id: player in (None, each.player) for each in team}
    return _sheet(choices, dict(sorted(ticks.items(), key=lambda each: not each[1])), {})


def proposed_sheet(choices: Choices, held: Mapping[str, Any]) -> ResultsSheet:
    if (named := held.get("survivors")) is None:
        free = free_to_play(choices.state) if held.get("party") or not held.get("entrants") else []
        named = [each.id for each in free if held.get("party") in (None, each.party)]
    return _filled_in(choices, held, named)


def entered_sheet(choices: Choices, entry: Entry) -> ResultsSheet:
    assert entry.record
    starts = (fact.event for fact in entry.facts if isinstance(fact.event, BattleStarted))
    return _filled_in(choices, entry.record.request, [id for start in starts for id in start.survivors])


def _filled_in(choices: Choices, held: Mapping[str, Any], played: list[str]) -> ResultsSheet:
    """Its rows come first and in their order, then the rest who played, then those who could have."""
    ids = [row["survivor"] for row in held.get("rows", ())] + played
    others = {each.id: False for each in free_to_play(choices.state) if each.id not in ids}
    return _sheet(choices, dict.fromkeys(ids, True) | others, held)


def _sheet(choices: Choices, played: Mapping[str, bool], held: Mapping[str, Any]) -> ResultsSheet:
    state = choices.state
    rows = {row["survivor"]: row for row in held.get("rows", ())}
    team = [state.survivors[id] for id in played if id in state.survivors]
    return ResultsSheet(
        lines=[_line(state, id, rows.get(id, {}), played=ticked) for id, ticked in played.items()],
        result=ResultChoice.of(team, held.get("entrants", ()), held),
        weapons=choices.of("weapon_type") or [],
        settings=[
            each for each in Builder(choices).fields_of(Report, held) if each.name in ("mode", "stakes")
        ],
        held=held,
        secret_bites=state.house_rules.secret_bites,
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
    return SheetLine(
        id,
        survivor.name,
        note="" if survivor.standing else spoken(survivor.status),
        played=played,
        sides=[side for side in (survivor.party, survivor.player) if side],
        guns=list(dict.fromkeys([*loaded, *dry])),
        row=row,
    )

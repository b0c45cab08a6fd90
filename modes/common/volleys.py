"""Rolling a strike: to hit, to wound, saves and Feel No Pain."""

from collections.abc import Generator, Sequence
from itertools import groupby
from typing import NamedTuple

from events.base import Event
from modes.common.events import ItemSpent, UnitAttacked, UnitStruck
from modes.common.hits import AUTOMATIC, Damage, Defence, Line, UnitStrike, defence_of, wound_need
from modes.common.losses import hurt
from modes.common.scene import Scene, luck_of

WOUND_ROLLS = dict.fromkeys(("to_wound", "save", "feel_no_pain", "reroll"), 6)


class Dealt(NamedTuple):
    lost: int = 0
    bites: int = 0


class _Wound(NamedTuple):
    rent: bool
    bite: bool


def roll_to_hit(scene: Scene, strike: UnitStrike, suffix: str = "") -> list[int]:
    """Every die's face, misses included. A hit that takes no roll counts as a 0."""
    if strike.need is None:
        return [0] * strike.dice
    purpose = f"to hit, for {strike.name}"
    return scene.attempts(
        f"to_hit{suffix}", strike.dice, strike.need, purpose, strike.who, again=strike.again
    )


def hits_among(strike: UnitStrike, faces: Sequence[int]) -> list[int]:
    return [face for face in faces if face >= (strike.need or 0)]


def attacked(
    scene: Scene, strike: UnitStrike, hits: int, marks: tuple[str, ...] = (), at: str = ""
) -> UnitAttacked:
    """`at` names a target that is no unit."""
    assert strike.cause.unit
    return UnitAttacked(
        scene.battle,
        strike.cause.unit,
        strike.name,
        None if at else strike.target,
        target_name=at or scene.find(strike.target).name,
        weapon=strike.arm.id or None if strike.arm else None,
        dice=strike.dice,
        need=strike.need,
        hits=hits,
        marks=marks,
        melee=strike.cause.how == "melee",
    )


def land(
    scene: Scene, strike: UnitStrike, line: Line, hits: Sequence[int], suffix: str = ""
) -> Generator[Event, None, Dealt]:
    """Work out hits, given as their faces, on a line of models."""
    if not hits or not line:
        return Dealt()
    unit, start = line[0][0], scene.mode.no_damage(line)
    wounds, damage = _roll_to_wound(scene, strike, line, hits, start, suffix)
    saved = ignored = 0
    for batch in _batches(scene, strike, line, wounds):
        if damage.front == len(line):
            break
        holder, member = line[damage.front]
        defended = [
            (each, defence_of(strike.hit, holder, member, scene.mode.pain, rent=each.rent)) for each in batch
        ]
        unsaved = _failed_saves(scene, "save", suffix, line[damage.front : damage.front + 1], defended)
        felt = _failed_saves(scene, "feel_no_pain", suffix, line[damage.front : damage.front + 1], unsaved)
        saved, ignored = saved + len(batch) - len(unsaved), ignored + len(unsaved) - len(felt)
        for wound, against in felt:
            damage = damage.after(line, slays=against.slays, bite=wound.bite, kindly=strike.hit.kindly)
    ignored += start.packs - damage.packs
    yield scene.about(unit, UnitStruck, len(hits), len(wounds), saved, ignored, damage.bites, strike.why)
    spent = [scene.mode.rerolls_wound] * (start.pills - damage.pills)
    for item in spent + scene.mode.packs_of(unit)[: start.packs - damage.packs]:
        yield scene.about(unit, ItemSpent, item)
    lost = 0
    for id, left in damage.wounds(line).items():
        lost += yield from hurt(scene, id, left, strike.cause, pinning=strike.hit.pinning)
    return Dealt(lost, damage.bites)


def _roll_to_wound(
    scene: Scene, strike: UnitStrike, line: Line, hits: Sequence[int], damage: Damage, suffix: str
) -> tuple[list[_Wound], Damage]:
    hit, name = strike.hit, f"to_wound{suffix}"
    if (need := wound_need(hit, line)) is None:
        return [], damage
    faces = [AUTOMATIC] * len(hits)
    if need > AUTOMATIC:
        purpose = f"to wound {line[0][0].name}"
        faces = scene.attempts(name, len(hits), need, purpose, strike.who, again=strike.again)
        for index, face in enumerate(faces):
            if face >= need and damage.pills:
                [faces[index]] = scene.reroll(name, 1, purpose, who=strike.who, need=need)
                damage = damage._replace(pills=damage.pills - 1)
    pairs = zip(hits, faces, strict=True)
    return [
        _Wound(hit.rending and face == 6, hit.bites and to_hit == 6) for to_hit, face in pairs if face >= need
    ], damage


def _batches(scene: Scene, strike: UnitStrike, line: Line, wounds: list[_Wound]) -> list[list[_Wound]]:
    """Models that are alike save together. Otherwise each wound waits to see who is in front."""
    kinds = {
        (
            member.survivor,
            *(defence_of(strike.hit, unit, member, scene.mode.pain, rent=rent) for rent in (False, True)),
        )
        for unit, member in line
    }
    return [wounds] if len(kinds) == 1 else [[wound] for wound in wounds]


def _failed_saves(
    scene: Scene, roll: str, suffix: str, front: Line, wounds: list[tuple[_Wound, Defence]]
) -> list[tuple[_Wound, Defence]]:
    [(unit, member)] = front
    purpose = f"to save {unit.name}" if roll == "save" else f"for {unit.name} to feel no pain"
    past: list[tuple[_Wound, Defence]] = []
    for need, group in groupby(wounds, lambda each: each[1].save if roll == "save" else each[1].pain):
        run = list(group)
        if need is not None:
            again = unit.rerolls
            faces = scene.attempts(
                roll + suffix, len(run), need, purpose, luck_of(unit, [member]), again=again
            )
            run = [each for each, face in zip(run, faces, strict=True) if face < need]
        past += run
    return past

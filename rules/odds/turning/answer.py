"""A turning point as it is answered: in figures, in a sentence, and as the changes that open it."""

from fractions import Fraction

import msgspec

from events.records import faces_of
from projections.story import listed
from rules.odds.turning.fates import FateKind
from rules.odds.turning.played import PlayedAction, RolledDie
from rules.odds.turning.ranking import Ending
from rules.past.changes import ChangeDice

MAX_TOLD = 3

_MEETS = {
    "died": "died",
    "out_of_action": "gone out of action",
    "bitten": "been bitten",
    "ran_dry": "run dry",
}


class Effect(msgspec.Struct):
    """With chance `p`, a fate `happens` that did not in the battle as played or, if false, is escaped."""

    model: str
    name: str
    fate: FateKind
    happens: bool
    p: float


class TurningPoint(msgspec.Struct):
    """The die `index` of the action's `roll` showed `face`. `chance` is that of one of `faces` instead.

    `impact` adds up the `effects` of those faces, each by its chance and its fate's weight. It is
    `exact` where nothing was sampled. `seq` is the action's first event.
    """

    text: str
    chance: str
    impact: float
    exact: bool
    effects: list[Effect]
    action: str
    seq: int
    roll: str
    index: int
    face: int
    faces: list[int]
    changes: list[ChangeDice]


def turning_point(
    played: PlayedAction, die: RolledDie, faces: list[int], effects: list[Effect], ending: Ending
) -> TurningPoint:
    entry, call = played.entry, die.call
    assert entry.record
    changed = faces_of(entry.record.dice)[call.name]
    changed[die.index_in_roll] = min(faces, key=lambda face: abs(face - die.face))
    chance = Fraction(len(faces), call.sides)
    text = (
        f"{_as_rolled(played, die)} On {_spoken(faces, call.sides)} "
        f"({chance.numerator} in {chance.denominator}), {_consequences(effects, ending.exact)}."
    )
    return TurningPoint(
        text=text,
        chance=str(chance),
        impact=ending.impact,
        exact=ending.exact,
        effects=effects,
        action=entry.id,
        seq=entry.first_seq,
        roll=call.name,
        index=die.index_in_roll,
        face=die.face,
        faces=faces,
        changes=[ChangeDice(entry.id, {call.name: changed})],
    )


def _as_rolled(played: PlayedAction, die: RolledDie) -> str:
    battle = played.before.battles.get(played.entry.battle or "")
    turn = f"In turn {battle.turn if battle else 1}"
    roller = played.before.model(die.call.who or "")
    together = [each for each in played.dice if each.call is die.call]
    which = ""
    if sum(each.face == die.face for each in together) > 1:
        which = f" (die {together.index(die) + 1} of {len(together)})"
    if roller and die.call.purpose.startswith("to "):
        return f"{turn}, {roller.name} rolled {die.face} {die.call.purpose}{which}."
    return f"{turn}, a die {die.call.purpose} showed {die.face}{which}."


def _spoken(faces: list[int], sides: int) -> str:
    if len(faces) > 1 and faces == list(range(faces[0], sides + 1)):
        return f"{faces[0]} or more"
    if len(faces) > 1 and faces == list(range(1, faces[-1] + 1)):
        return f"{faces[-1]} or less"
    return " or ".join(filter(None, [", ".join(map(str, faces[:-1])), str(faces[-1])]))


def _consequences(effects: list[Effect], exact: bool) -> str:
    """The weightiest few, with each model named once."""
    by_model: dict[tuple[str, str], list[str]] = {}
    for effect in effects[:MAX_TOLD]:
        by_model.setdefault((effect.model, effect.name), []).append(_clause(effect, exact))
    told = [f"{name} {listed(clauses)}" for (_, name), clauses in by_model.items()]
    # Where one model has two clauses, a plain "and" would not show where the next model begins.
    joined = listed(told) if len(told) == len(effects[:MAX_TOLD]) else "; ".join(told)
    return joined + ", among other things" * (len(effects) > MAX_TOLD)


def _clause(effect: Effect, exact: bool) -> str:
    verb = "might" if effect.p < 1 else "would" if exact else "would very likely"
    if effect.happens:
        clause = f"{verb} have {_MEETS[effect.fate]}"
    else:
        clause = f"{verb} have lived" if effect.fate == "died" else f"{verb} not have {_MEETS[effect.fate]}"
    if effect.p == 1:
        return clause
    percent = "under 1%" if effect.p < 0.01 else f"{'about ' * (not exact)}{min(effect.p, 0.99):.0%}"
    return f"{clause} ({percent})"

"""Bites, the hourly roll, and turning (I2 to I5)."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial

from events.campaign.house_rules import HouseRules
from events.fields import Modifier, Text
from events.infection import (
    InfectionTested,
    InfectionTreated,
    SurvivorBitten,
    SurvivorRecovered,
    SurvivorTurned,
    Verdict,
)
from events.records import Thread
from events.zombies import ZombiesAppeared
from projections.state.campaign import Campaign
from projections.state.models import Survivor
from projections.story import HOUR
from rules.action import Events, Who, action
from rules.campaign.due import Due
from rules.decay.stages import start_decay, zombie_profile
from rules.fields import SecretBites
from rules.secrets import BITE_DIE
from rules.survivors.roster import SurvivorAction
from rules.table import Table

BITE_PROOF_SAVE = 4


def biteable(survivor: Survivor) -> bool:
    """I2: teeth do not get through an armour save of 4+ or better."""
    return survivor.profile.save is None or survivor.profile.save > BITE_PROOF_SAVE


def require_biteable(table: Table, survivor: Survivor) -> None:
    detail = f"{survivor.name} has a {survivor.profile.save}+ save, and cannot be bitten."
    table.require(biteable(survivor), "I2", detail)


def bite(table: Table, id: str, by: str | None = None, *, secret: bool = False) -> SurvivorBitten:
    """I3: the first bite sets the schedule, and more do not move it."""
    survivor = table.campaign.survivors[id]
    due = survivor.infection.next_test_at if survivor.infection else _next_test(table, table.campaign.clock)
    infects = survivor.living and not survivor.infection
    return SurvivorBitten(id, due, table.origin, by, infects, secret=secret and _can_hide(survivor))


def is_secret(table: Table, asked: bool | None) -> bool:
    """Whether an action's bites are to be secret. An exhibition's come to nothing, and never are."""
    battle = table.campaign.battles.get(table.battle_id or "")
    if battle and battle.stakes == "exhibition":
        return False
    return table.campaign.house_rules.secret_bites if asked is None else asked


def who_is_bitten(
    table: Table, bites: int, exposed: Sequence[tuple[str, str | None]], *, secret: bool
) -> list[int]:
    """I2: for each bite, its place among the exposed. Each has a name and, if on the roster, an id."""
    if secret and table.redo and table.redo.bites_withheld:
        return []
    places = [0] * bites
    if len(exposed) > 1:
        chart = ", ".join(f"{face} {name}" for face, (name, _) in enumerate(exposed, 1))
        purpose = f"for who is bitten ({chart})"
        places = [
            face - 1 for face in table.roll(BITE_DIE, bites, purpose, sides=len(exposed), secret=secret)
        ]
    hiding = [
        n for n, (_, id) in enumerate(exposed) if secret and id and _can_hide(table.campaign.survivors[id])
    ]
    if len(hiding) == 1 and hiding[0] in places:
        table.warn(
            f"Only {exposed[hiding[0]][0]} could be bitten in secret, so the table can tell who it was."
        )
    return places


def _can_hide(survivor: Survivor) -> bool:
    return survivor.living and (survivor.infection is None or survivor.infection.secret)


def _next_test(table: Table, minute: int) -> int:
    return minute + table.campaign.house_rules.infection_every * HOUR


def infection_modifier(survivor: Survivor, rules: HouseRules) -> int:
    """I4: the treatments so far, and the house rule's modifier for each bite after the first."""
    treatment = survivor.infection.treatment if survivor.infection else 0
    return treatment + rules.extra_bite_modifier * max(0, survivor.bites - 1)


def verdict(roll: int, modifier: int, rules: HouseRules) -> Verdict:
    """I3, I4: 6 or more recovers, and 1 or less turns. A house rule says if naturals count unmodified."""
    total = roll if rules.infection_naturals and roll in (1, 6) else roll + modifier
    return "recovers" if total >= 6 else "turns" if total <= 1 else "holds"


def chance_of_turning(survivor: Survivor, rules: HouseRules) -> Fraction:
    """The exact chance that an open infection ends in turning, if nothing more is done about it."""
    modifier = infection_modifier(survivor, rules)
    verdicts = [verdict(roll, modifier, rules) for roll in range(1, 7)]
    return Fraction(verdicts.count("turns"), 6 - verdicts.count("holds"))


def turn(table: Table, id: str) -> Events:
    """I5: the survivor rises in the same armour, with the same weapons."""
    survivor = table.campaign.survivors[id]
    infection, armour = survivor.infection, survivor.base_profile.save
    yield SurvivorTurned(id)
    yield ZombiesAppeared(
        id,
        f"Zombie {survivor.name}",
        "fresh",
        count=1,
        profile=zombie_profile(table.campaign, "fresh", armour),
        infected_at=infection.since + infection.waited if infection else table.campaign.clock,
        origins=infection.origins if infection else (table.origin,),
        armour=armour,
        weapons=survivor.weapons,
        was=id,
    )
    yield from start_decay(table, id)


def _test(id: str, table: Table, minute: int) -> Events:
    survivor, rules = table.survivor(id), table.campaign.house_rules
    assert survivor.infection
    thread = Thread("infection", id, survivor.infection.origins, survivor.infection.tests)
    purpose, secret = f"for {survivor.name}'s infection", survivor.infection.secret
    [roll] = table.roll(f"infection:{id}", 1, purpose, who=id, thread=thread, secret=secret)
    modifier = infection_modifier(survivor, rules)
    result = verdict(roll, modifier, rules)
    due = _next_test(table, minute) if result == "holds" else None
    yield InfectionTested(id, minute, roll, modifier, result, due)
    if result == "recovers":
        yield SurvivorRecovered(id)
    elif result == "turns":
        yield from turn(table, id)


def hourly_tests(campaign: Campaign) -> Iterator[Due]:
    for survivor in campaign.infected():
        if survivor.infection:
            yield Due(survivor.infection.next_test_at, survivor.id, partial(_test, survivor.id))


@action("survivor.bite", who=Who.OWN | Who.TABLE, example={"survivor": "orla"})
class Bite(SurvivorAction):
    """Record a bite. It costs no wound, and starts the hourly rolls (I1 to I3)."""

    secret: SecretBites = None

    def decide(self, table: Table) -> Events:
        require_biteable(table, survivor := table.living(self.survivor))
        bitten = bite(table, self.survivor, secret=is_secret(table, self.secret))
        if self.secret and survivor.infection and not bitten.secret:
            table.warn(f"Everyone knows that {survivor.name} is infected, so this bite is no secret.")
        yield bitten


@action("infection.treat", who=Who.GM, example={"survivor": "vex", "modifier": 1, "note": "Medikit"})
class Treat(SurvivorAction):
    """Modify every later roll of this infection. Treatments add up (I4)."""

    modifier: Modifier
    note: Text = ""

    def decide(self, table: Table) -> Events:
        patient = table.survivor(self.survivor)
        table.require(patient.infection, "I4", f"{patient.name} is not infected.")
        yield InfectionTreated(patient.id, self.modifier, self.note)

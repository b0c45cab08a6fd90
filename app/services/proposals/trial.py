"""Trying a proposal in its place, on what its reader can see. Nothing is written."""

import random
from dataclasses import dataclass
from itertools import count, takewhile

from app.problems import Problem, invalid, not_allowed
from app.services.branch_reader import BranchReader
from app.services.proposals.rows import Proposal
from events.log.stored import START
from events.records import Fact
from events.survivors import SurvivorAdded
from projections.state.campaign import Campaign
from projections.story import tell_all, when
from rules import engine
from rules.dice import Call, Chance
from rules.refusals import Forbidden, Refusal

# Every pending proposal is tried again whenever it is listed.
MAX_EVENTS = 10_000
MAX_DICE = 20_000
_UNROLLED = "The rest depends on dice that are rolled when it is approved."


@dataclass(frozen=True)
class ProposalTrial:
    """`start` is the campaign at the proposal's place. `text` tells nothing that depends on a server die."""

    start: Campaign
    outcomes: list[engine.Outcome]
    text: str
    warnings: list[str]


def try_out(reader: BranchReader, asked: Proposal) -> ProposalTrial:
    if any(request.get("force") for request in asked.actions):
        raise not_allowed("A proposal cannot overrule the rules. Only a GM may force an action.")
    start = state = state_for(reader, asked)
    outcomes: list[engine.Outcome] = []
    facts: list[Fact] = []
    warnings: list[str] = []
    chance = _stand_in()
    for index, request in enumerate(asked.actions):
        rolled = any(map(_is_rolled, facts))
        try:
            outcome = engine.play(state, request, chance, f"proposed{index}")
        except Refusal as refusal:
            if rolled and isinstance(refusal, Forbidden):
                # The real dice may allow it.
                break
            refusal.within = f"actions.{index}"
            raise
        outcomes.append(outcome)
        state = outcome.campaign
        facts += outcome.facts
        warnings += () if rolled else outcome.warnings
        if len(facts) > MAX_EVENTS:
            raise Problem(413, "too_large", f"A proposal makes at most {MAX_EVENTS:,} events. Split it.")
    certain = list(takewhile(lambda fact: not _is_rolled(fact), facts))
    text = tell_all(certain) if len(certain) == len(facts) else f"{tell_all(certain)} {_UNROLLED}".strip()
    return ProposalTrial(start, outcomes, text, [*dict.fromkeys(warnings), *_unclaimed(facts)])


def state_for(reader: BranchReader, asked: Proposal) -> Campaign:
    if asked.time is not None:
        if asked.before is not None:
            raise invalid("time", "Give a time or an action to go before, not both.")
        if asked.time > (now := reader.state.clock):
            raise invalid("time", f"That is still to come: it is now {when(now)} (minute {now}).")
        return reader.at_minute(asked.time).state
    if asked.before is None:
        return reader.state
    if (entry := reader.action(asked.before)) is None or not entry.record or entry.first_seq <= START:
        raise invalid("before", f"The branch {reader.branch.id} has no action {asked.before}.")
    return reader.state_at(entry.first_seq - 1)


def _is_rolled(fact: Fact) -> bool:
    return any(roll.by == "server" for roll in fact.rolls)


def _unclaimed(facts: list[Fact]) -> list[str]:
    nobodys = [
        each.event.name for each in facts if isinstance(each.event, SurvivorAdded) and not each.event.player
    ]
    return [f"No player is named for {', '.join(nobodys[:5])}, so only a GM could act for them."] * bool(
        nobodys
    )


def _stand_in() -> Chance:
    """The same faces every time, so that a proposal reads the same. They have no bearing on the real ones."""
    faces, rolled = random.Random(0), count(1)

    def roll(call: Call) -> int:
        if next(rolled) > MAX_DICE:
            raise Problem(413, "too_large", f"A proposal needs at most {MAX_DICE:,} dice. Split it.")
        return faces.randint(1, call.sides)

    return roll

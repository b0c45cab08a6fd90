"""A club's campaign that goes on for ever, with some 200 models in play, by the real rules."""

import random
from collections.abc import Callable, Iterator

from app.services import branches, campaigns
from app.services.tokens import OWNER
from app.services.tracker import Tracker
from events.log.branches import Branch
from events.records import Entry, Request
from projections.state.campaign import Campaign
from rules import engine
from rules.dice import Chance
from rules.refusals import Refusal

PARTIES, PARTY_SIZE, GROUPS = 12, 10, 80
GUNS = ("autogun", "lasgun", "laspistol", "boltgun", "autopistol", "hunting-rifle")
# A what-if with one more survivor never comes back to the old story, so every action is decided again.
A_RECRUIT: Request = {"type": "survivor.add", "name": "Stowaway", "party": "Dockers"}


def seeded(seed: int) -> Chance:
    dice = random.Random(seed)
    return lambda call: dice.randint(1, call.sides)


def requests(now: Callable[[], Campaign]) -> Iterator[Request]:
    """The fallen are ruled back to life between battles, so that the roster stays the same size."""
    rng = random.Random(1)
    for number in range(PARTIES * PARTY_SIZE):
        yield {
            "type": "survivor.add",
            "name": f"Survivor {number}",
            "profile": {"w": 2},
            "weapons": [GUNS[number % len(GUNS)], "knife"],
            "party": f"Party {number % PARTIES}",
            "player": f"Player {number % (2 * PARTIES)}",
        }
    for number in range(10**9):
        while len(now().zombies) < GROUPS:
            yield {"type": "zombies.add", "id": f"mob-{rng.randrange(10**9)}", "count": rng.randint(3, 8)}
        yield from _battle(now, rng, f"battle-{number}", f"Party {number % PARTIES}")
        yield {"type": "clock.advance", "hours": 18}
        for survivor in list(now().survivors.values()):
            if not survivor.standing:
                yield {
                    "type": "survivor.set",
                    "survivor": survivor.id,
                    "status": "alive",
                    "reason": "A new recruit.",
                }
            for id, weapon in survivor.weapons.items():
                if weapon.status == "empty":
                    yield {"type": "weapon.resupply", "survivor": survivor.id, "weapon": id, "found": True}


def _battle(now: Callable[[], Campaign], rng: random.Random, battle: str, party: str) -> Iterator[Request]:
    yield {"type": "battle.start", "battle": battle, "party": party}
    foes = list(now().zombies)[:6]
    for _ in range(6):
        for id in now().battles[battle].survivors:
            survivor, left = now().survivors[id], [foe for foe in foes if foe in now().zombies]
            if not (survivor.standing and left):
                continue
            foe, gun = rng.choice(left), next(iter(survivor.weapons))
            if rng.random() < 0.7 and survivor.weapons[gun].status == "ready":
                shot = {"shooter": id, "weapon": gun, "target": foe, "range": "short", "headshot": True}
                yield {"type": "shoot", **shot}
            else:
                blows = [{"attacker": id, "target": foe}, {"attacker": foe, "target": id, "models": 1}]
                yield {"type": "fight", "attacks": blows}
        yield {"type": "turn.next", "battle": battle}
    yield {"type": "battle.end", "battle": battle, "result": "victory", "points": {party: 3}}


class Season:
    """Plays on from where it left off. `state` is the state after the last entry given."""

    def __init__(self, state: Campaign) -> None:
        self.state = state
        self._requests, self._chance, self._played = requests(lambda: self.state), seeded(2), 0

    def entry(self) -> Entry:
        while True:
            id = f"{self._played:021x}"
            try:
                outcome = engine.play(self.state, next(self._requests), self._chance, id)
            except Refusal:
                continue
            self.state, self._played = outcome.campaign, self._played + 1
            return Entry(id, "gm", "2026-03-01T19:42:10Z", outcome.facts, outcome.record, outcome.battle)


def new_campaign(tracker: Tracker, id: str) -> Branch:
    return branches.find(tracker, campaigns.create(tracker, OWNER, id, id.capitalize(), {}))


def grow(tracker: Tracker, id: str, events: int) -> tuple[Branch, Season]:
    """A campaign of this many events, with the snapshots that play would have left."""
    branch = new_campaign(tracker, id)
    season = Season(tracker.states.at(tracker.history(branch)))
    while branch.head < events:
        with tracker.db.write():
            for _ in range(min(200, (events - branch.head) // 50 + 1)):
                tracker.append(branch, [season.entry() for _ in range(4)], season.state)
                branch = tracker.history(branch).branch
    return branch, season

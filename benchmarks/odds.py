"""How long a player waits for odds and for turning points. Run as `python -m benchmarks.odds`."""

import random
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

import click

from app.services import branches, campaigns, odds, play
from app.services.branch_reader import BranchReader
from app.services.tokens import OWNER
from app.services.tracker import Tracker
from app.services.turning_points import turning_points
from events.log.branches import branch_at
from events.records import Request
from projections.state.campaign import Campaign
from rules.refusals import Refusal

SURVIVORS = [f"s{number}" for number in range(10)]
GUNS = ("autogun", "lasgun", "boltgun", "laspistol", "shotgun")


class Club:
    """A new campaign with ten survivors of mixed Initiative, wounds and armour."""

    def __init__(self, tracker: Tracker, name: str, wounds: int = 1) -> None:
        self.tracker = tracker
        self._branch = branches.find(tracker, campaigns.create(tracker, OWNER, name, name, {}), "main")
        for number, id in enumerate(SURVIVORS):
            profile = {"i": 2 + number % 3, "w": wounds + number % 3, "save": (None, 5, 6, 5, 4)[number % 5]}
            weapons = [GUNS[number % len(GUNS)], "hand-weapon"]
            self.act({"type": "survivor.add", "id": id, "name": id, "profile": profile, "weapons": weapons})

    def act(self, request: Request) -> None:
        play.play(self.tracker, OWNER, self._branch, [request])

    @property
    def reader(self) -> BranchReader:
        return BranchReader(self.tracker, branch_at(self.tracker.db, self._branch.key), OWNER)

    @property
    def state(self) -> Campaign:
        return self.reader.state


def horde(tracker: Tracker, groups: int) -> Callable[[], object]:
    """Thirty zombies, three on each survivor, and every survivor striking back."""
    club = Club(tracker, f"horde-{groups}")
    for number in range(groups):
        club.act({"type": "zombies.add", "id": f"z{number}", "stage": "necrotic", "count": 30 // groups})
    attacks: list[Request] = []
    for number, id in enumerate(SURVIVORS):
        mob = f"z{number % groups}"
        attacks += [{"attacker": mob, "target": id, "models": 3}, {"attacker": id, "target": mob}]
    return partial(odds.odds, club.reader, {"type": "fight", "attacks": attacks})


def _turns(club: Club, dice: random.Random) -> Iterator[Request]:
    """Each turn, groups arrive until there are three, everyone shoots, and two groups get into fights."""
    arrived = 0
    while True:
        while len(club.state.zombies) < 3:
            arrived += 1
            group = {"id": f"z{arrived}", "stage": "necrotic", "count": dice.randint(2, 5)}
            yield {"type": "zombies.add", "battle": "siege", **group}
        standing = [each for each in club.state.survivors.values() if each.standing]
        if not standing:
            raise click.ClickException("Everyone fell before the battle was long enough. Try another --seed.")
        for survivor in standing:
            if targets := list(club.state.zombies):
                shot = {"shooter": survivor.id, "weapon": next(iter(survivor.weapons)), "range": "short"}
                yield {
                    "type": "shoot",
                    "target": dice.choice(targets),
                    "headshot": dice.random() < 0.5,
                    **shot,
                }
        for mob in list(club.state.zombies)[:2]:
            id = dice.choice(standing).id
            yield {
                "type": "fight",
                "attacks": [{"attacker": mob, "target": id}, {"attacker": id, "target": mob}],
            }
        yield {"type": "turn.next", "battle": "siege"}


def siege(tracker: Tracker, actions: int, seed: int) -> Callable[[], object]:
    """A battle of this many actions, logged die by die."""
    club = Club(tracker, "siege", wounds=3)
    club.act({"type": "battle.start", "battle": "siege"})
    turns, played = _turns(club, random.Random(seed)), 2
    while played < actions:
        with suppress(Refusal):
            club.act(next(turns))
            played += 1
    club.act({"type": "battle.end", "battle": "siege"})
    return partial(turning_points, club.reader, "siege")


def report(what: str, work: Callable[[], object], runs: int) -> None:
    seconds = []
    for _ in range(runs):
        start = time.perf_counter()
        work()
        seconds.append(time.perf_counter() - start)
    spread = f"{min(seconds):.3f} to {max(seconds):.3f}"
    click.echo(f"{what}: median {statistics.median(seconds):.3f} s ({spread}, {runs} runs)")


@click.command()
@click.option("--runs", default=5, type=click.IntRange(1), help="How often each is timed.")
@click.option("--actions", default=300, type=click.IntRange(2), help="The length of the battle.")
@click.option("--seed", default=1, help="Picks the battle.")
def main(runs: int, actions: int, seed: int) -> None:
    """Time the odds of 30 zombies against 10 survivors, and the turning points of a long battle."""
    dice = random.Random(seed)
    with tempfile.TemporaryDirectory() as folder:
        tracker = Tracker(Path(folder) / "odds.db", chance=lambda call: dice.randint(1, call.sides))
        try:
            report("Odds, one group of 30 against 10", horde(tracker, 1), runs)
            report("Odds, ten groups of 3 against 10", horde(tracker, 10), runs)
            report(f"Turning points, {actions} actions", siege(tracker, actions, seed), runs)
        finally:
            tracker.close()


if __name__ == "__main__":
    main()

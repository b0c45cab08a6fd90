"""Seasons with the starter set, played by the real rules. Run as `python -m benchmarks.starter_set`."""

import random
from dataclasses import dataclass
from itertools import count, product
from statistics import mean

import click

import modes  # noqa: F401
from app.files.starter_set import starter_set
from events.records import Request
from projections.state.models import Survivor
from rules import engine
from rules.campaign.course import start
from rules.core.charts import to_shoot, to_strike, to_wound

PARTY = "Dockers"
GAMES = 10
SHOTS = 8
MOST_BLOWS = 2
ZOMBIE_WS, ZOMBIE_S = 2, 3
FIGURES = ("ws", "bs", "s", "t", "w", "i", "a", "ld", "move")

CURES = ("medkit", "blue-pills", "unlabelled-syringe", "bone-saw")
USED_AT_ONCE = ("tinned-peaches", "rat-traps", "strangers-diary", "postmans-map", "locker-key")


@dataclass
class SeasonTally:
    """`hungry` numbers the games after which the food ran out. `food` and `growth` are as it ends."""

    hungry: list[int]
    lost: int = 0
    starved: int = 0
    food: int = 0
    growth: tuple[int, ...] = ()


class SimulatedParty:
    """One party, which plays every so many `days` and replaces whoever it loses."""

    def __init__(self, seed: str, *, size: int, days: int, casualties: str, nightly: bool = False) -> None:
        self._rng, self._ids = random.Random(seed), count()
        self._size, self._steps = size, [1] * days if nightly else [days]
        self._campaign = start("Simulated", starter_set() | {"casualties": casualties}, "start").campaign

    def season(self) -> SeasonTally:
        tally = SeasonTally([])
        for game in range(1, GAMES + 1):
            for _ in range(self._size - len(self._living())):
                self._do("survivor.add", name=f"Recruit {next(self._ids)}", party=PARTY, weapons=["autogun"])
            self._play()
            self._settle(tally, game)
            for days in self._steps:
                self._do("clock.advance", days=days)
                self._settle(tally, game)
            tally.lost += self._size - len(self._living())
        tally.food = self._campaign.parties[PARTY].counters["food"]
        tally.growth = tuple(
            sum(getattr(each.profile, key) - getattr(each.base_profile, key) for key in FIGURES)
            for each in self._living()
        )
        return tally

    def _do(self, type: str, **fields: object) -> None:
        request, id = {"type": type, **fields}, f"a{next(self._ids)}"
        outcome = engine.play(self._campaign, request, lambda call: self._rng.randint(1, call.sides), id)
        self._campaign = outcome.campaign

    def _living(self) -> list[Survivor]:
        return [each for each in self._campaign.survivors.values() if each.living]

    def _d6(self) -> int:
        return self._rng.randint(1, 6)

    def _play(self) -> None:
        """Where all of them have a game to miss, the GM lets them play."""
        fit = [each for each in self._living() if not each.misses]
        rows = [self._row(each) for each in fit or self._living()]
        self._do("battle.report", rows=rows, result=self._rng.choice(["victory", "defeat"]), force=not fit)

    def _row(self, survivor: Survivor) -> Request:
        """The sheet follows their figures, so that a veteran kills more, earns more and is hurt less."""
        own = survivor.profile
        kills = sum(self._d6() >= to_shoot(own.bs, 0) and self._d6() >= 4 for _ in range(SHOTS))
        blows = [self._d6() for _ in range(self._rng.randint(0, MOST_BLOWS))]
        hits = [face for face in blows if face >= to_strike(ZOMBIE_WS, own.ws)]
        harm = [face for face in hits if self._d6() >= to_wound(ZOMBIE_S, own.t)]
        bites = harm.count(6)
        return {"survivor": survivor.id, "kills": kills, "wounds_taken": len(harm) - bites, "bites": bites}

    def _settle(self, tally: SeasonTally, game: int) -> None:
        """Make every roll that is owed, and use what is worth using."""
        while self._campaign.owed or self._use_an_item():
            for owed in self._campaign.owed[:1]:
                before = len(self._living())
                self._do("table.roll", table=owed.table, survivor=owed.survivor, party=owed.party)
                if owed.table == "hunger":
                    tally.hungry = sorted({*tally.hungry, game})
                    tally.starved += before - len(self._living())

    def _use_an_item(self) -> bool:
        living = self._living()
        untreated = [each.id for each in living if each.infection and not each.infection.treatment]
        hurt = [each.id for each in living if each.wounds < each.profile.w]
        stashed = {name.casefold() for name in self._campaign.world.stash(PARTY).items}
        for user in living:
            needs = [
                *product(CURES, untreated),
                *product(["bandages"], hurt),
                *product(USED_AT_ONCE, [user.id]),
            ]
            for item, on in needs:
                rule = self._campaign.house_rules.items[item]
                if item in user.items or (rule and rule.name and rule.name.casefold() in stashed):
                    self._do("item.use", survivor=user.id, item=item, on=on)
                    return True
        return False


def _figures(seasons: list[SeasonTally], size: int) -> list[str]:
    growth = [points for each in seasons for points in each.growth]
    return [
        f"{mean(len(each.hungry) for each in seasons):.1f}",
        f"{mean(each.food for each in seasons) / size:.0f} ({max(each.food for each in seasons) / size:.0f})",
        f"{mean(each.lost for each in seasons) / size / GAMES:.0%}",
        f"{mean(growth):+.1f} ({max(growth):+})",
    ]


@click.command()
@click.option("--parties", default=20, help="For each row. Each plays a first season.")
@click.option("--lasting", default=3, help="How many of them play ten.")
@click.option("--nightly", is_flag=True, help="Advance a day at a time, and roll for hunger each morning.")
def main(parties: int, lasting: int, nightly: bool) -> None:
    """Print a row for each kind of party: its first season, and then its sixth to tenth."""
    headings = ["hungry", "stores", "lost", "growth"]
    click.echo(
        f"| casualties | days | party | {' | '.join(headings + [f'later: {each}' for each in headings])} |"
    )
    played: list[SeasonTally] = []
    firsts: list[SeasonTally] = []
    for casualties, days, size in product(("dead", "out_of_action"), (7, 14), (3, 5, 8)):
        first, later = [], []
        for number in range(parties):
            seed = f"{casualties} {days} {size} {number}"
            party = SimulatedParty(seed, size=size, days=days, casualties=casualties, nightly=nightly)
            seasons = [party.season() for _ in range(10 if number < lasting else 1)]
            first += seasons[:1]
            later += seasons[5:]
            played += seasons
        firsts += first
        cells = [casualties, days, size, *_figures(first, size), *(_figures(later, size) if later else ())]
        click.echo(f"| {' | '.join(map(str, cells))} |")
    early = sum(any(game <= 2 for game in each.hungry) for each in firsts)
    click.echo(
        f"{len(played)} seasons. {early} of {len(firsts)} new parties went hungry before their third game."
    )
    click.echo(
        f"{sum(each.starved for each in played)} of {sum(each.lost for each in played)} lost had starved."
    )


if __name__ == "__main__":
    main()

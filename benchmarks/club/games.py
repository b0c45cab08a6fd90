"""A club's years, by the real rules: a game each fortnight, shot by shot, and recruits for the dead."""

import random
from collections.abc import Iterator
from contextlib import closing
from datetime import UTC, datetime, timedelta
from itertools import count
from pathlib import Path

from app.files.starter_set import starter_set
from app.services import branches, campaigns, play
from app.services.tokens import OWNER
from app.services.tracker import Tracker
from benchmarks.speed.season import GUNS, seeded
from events.log.history import History
from events.records import Request
from projections.state.campaign import Campaign
from rules.refusals import Refusal

CAMPAIGN, OPEN_BATTLE = "club", "tonight"
GAMES_A_YEAR, TURNS, PARTY_SIZE = 26, 4, 6
PARTIES = {
    "Dockers": ("Ann", "Ben"),
    "Wardens": ("Cas", "Dev"),
    "Pilgrims": ("Eli", "Fay"),
    "Sumprats": ("Gus", "Hal"),
}
PLACES = ("docks", "chapel", "granary", "sump", "market", "gatehouse", "foundry", "infirmary", "viaduct")
DEEDS = ("Raid", "Night", "Stand", "Ambush", "Retreat", "Vigil", "Rescue", "Fire", "Siege", "Dawn", "Hunt")
NAMES = ("Vex", "Orla", "Kell", "Pim", "Hask", "Tam", "Nadia", "Juno", "Rook", "Ilse", "Marl", "Petra", "Una")
KIN = ("Ash", "Brand", "Crow", "Dunn", "Frost", "Gault", "Holt", "Ives", "Kerr", "Lowe", "Moss", "Nash")
Requests = Iterator[Request]


def main_of(tracker: Tracker) -> History:
    return tracker.history(branches.find(tracker, campaigns.find(tracker, OWNER, CAMPAIGN)))


class ClubNights:
    """Each request is made up from the state as it then is."""

    def __init__(self, tracker: Tracker) -> None:
        self._tracker, self._branch, self._luck = tracker, main_of(tracker).branch, random.Random(1)

    def send(self, request: Request) -> None:
        given = {field: value for field, value in request.items() if value is not None}
        try:
            play.play(self._tracker, OWNER, self._branch, [given])
        except Refusal:
            # As at a real table, some shots and blows turn out not to be allowed.
            if request["type"] not in ("shoot", "fight"):
                raise

    def _now(self) -> Campaign:
        return self._tracker.states.at(self._tracker.history(self._branch))

    def founding(self) -> Requests:
        for place in PLACES:
            yield {"type": "location.add", "id": place, "name": f"The {place}"}

    def game(self, number: int) -> Requests:
        yield from self.opening(None, TURNS)
        [battle] = self._now().battles.values()
        team = [self._now().survivors[id] for id in battle.survivors]
        winner = self._luck.choice(team).party
        for survivor in team:
            if survivor.status == "out_of_action":
                left = {"survivor": survivor.id, "status": "dead", "reason": "Left behind."}
                yield {"type": "survivor.set", **left}
        yield {"type": "battle.end", "battle": battle.id, "result": winner, "points": {winner: 3}}
        yield from self._owed_rolls()
        yield {"type": "clock.advance", "days": 3}
        yield from self._owed_rolls()
        if number % GAMES_A_YEAR == 0:
            yield {"type": "season.end", "name": f"Year {number // GAMES_A_YEAR}"}

    def opening(self, id: str | None, turns: int) -> Requests:
        """A battle, which is left open after some turns."""
        luck = self._luck
        yield from self._muster()
        sides, place = luck.sample(list(PARTIES), 2), luck.choice(PLACES)
        fit = [each for each in self._now().living() if each.standing and not each.misses]
        team = [each.id for each in fit if each.party in sides]
        name = f"{luck.choice(DEEDS)} at the {place}"
        yield {"type": "battle.start", "battle": id, "name": name, "location": place, "survivors": team}
        [battle] = self._now().battles
        for stage in ("fresh", "necrotic", "necrotic"):
            yield {"type": "zombies.add", "battle": battle, "stage": stage, "count": luck.randint(6, 12)}
        for _ in range(turns):
            yield from self._turn(battle, team)
            yield {"type": "turn.next", "battle": battle}

    def _turn(self, battle: str, team: list[str]) -> Requests:
        for id in team:
            state = self._now()
            survivor = state.survivors[id]
            foes = state.groups_in(battle)
            if not (survivor.standing and foes):
                continue
            foe, gun = self._luck.choice(foes), next(iter(survivor.weapons.values()), None)
            if self._luck.random() < 0.6 and gun and gun.status == "ready":
                shot = {"shooter": id, "weapon": next(iter(survivor.weapons)), "target": foe.id}
                yield {"type": "shoot", "range": "short", **shot}
            else:
                bite = {"attacker": foe.id, "target": id, "models": min(foe.count, 3)}
                yield {"type": "fight", "attacks": [{"attacker": id, "target": foe.id}, bite]}

    def _muster(self) -> Requests:
        luck, living = self._luck, self._now().living()
        for party, players in PARTIES.items():
            for _ in range(PARTY_SIZE - sum(each.party == party for each in living)):
                name, weapons = f"{luck.choice(NAMES)} {luck.choice(KIN)}", [luck.choice(GUNS), "knife"]
                recruit = {"name": name, "party": party, "player": luck.choice(players), "weapons": weapons}
                yield {"type": "survivor.add", **recruit}

    def _owed_rolls(self) -> Requests:
        while owed := self._now().owed:
            debt = owed[0]
            yield {"type": "table.roll", "table": debt.table, "survivor": debt.survivor, "party": debt.party}
            if self._now().owed == owed:
                return


def play_years(path: Path, years: int) -> None:
    """Write a club's database, with a battle left open."""
    night, ticks = datetime(2026, 1, 8, 19, tzinfo=UTC), count()
    tracker = Tracker(path, chance=seeded(2), clock=lambda: night + timedelta(milliseconds=next(ticks)))
    with closing(tracker):
        campaigns.create(tracker, OWNER, CAMPAIGN, "The club", starter_set())
        club = ClubNights(tracker)
        games = map(club.game, range(1, years * GAMES_A_YEAR + 1))
        for requests in (club.founding(), *games, club.opening(OPEN_BATTLE, 1)):
            for request in requests:
                club.send(request)
            night += timedelta(weeks=2)

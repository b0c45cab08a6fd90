"""A club's campaign of thirty games, played through the API. One seed gives one story.

`python -m tests.support.long_campaign club.db` adds it to a database file, for a real server to show.
"""

import argparse
import random
from itertools import count
from pathlib import Path

from app.factory import create_app
from app.services.tracker import Tracker
from app.settings import Settings
from tests.support.club import OWNER_TOKEN, Club, seeded_chance

PARTIES = {"Dockers": ("Ann", "Ben"), "Wardens": ("Cas", "Dev")}
PARTY_SIZE = 6
NAMES = (
    "Vex,Orla,Brannock,Kell,Sister Maud,Pim,Hask,Ysolde,Tam,Greel,Nadia,Old Corvin,Juno,Rook,Ilse,Dagny,"
    "Marl,Petra,Quill,Sabe,Tobias,Una,Wick,Yara,Zeke,Abel,Bryn,Cato,Dray,Edda,Finch,Gault,Hester,Ivo,Jory,"
    "Kasia,Lorn,Mags,Nils,Odile"
)
PLACES = (
    "docks,pump house,hab block,chapel,rail yard,granary,sump,market,gatehouse,foundry,infirmary,"
    "water tower,viaduct,archive,landing field"
)
GUNS = ("autogun", "lasgun", "laspistol", "autopistol")


def long_campaign(club, games=30, seed=1):
    """Fill an empty campaign, and return the club. The battles are `game-1` onwards.

    Every third is played shot by shot, and the rest come from sheets. Recruits replace the lost.
    """
    luck, recruits = random.Random(seed), count()
    for number in range(1, games + 1):
        team = _muster(club, luck, recruits)
        opening = {"battle": f"game-{number}", "name": f"The {_nth(PLACES, number - 1)}"}
        winner = luck.choice(list(PARTIES))
        ending = {"result": winner, "points": {winner: 3}}
        if number % 3 == 1:
            _play(club, luck, opening, team)
            club.act("battle.end", battle=opening["battle"], zombies="remove", **ending)
        else:
            club.act("battle.report", rows=[_row(luck, id) for id in team], **opening, **ending)
        club.act("clock.advance", days=luck.randint(2, 6), hours=luck.randint(0, 12))
    return club


def _nth(names, index):
    lap, place = divmod(index, len(names.split(",")))
    return names.split(",")[place] + f" {lap + 1}" * bool(lap)


def _standing(club):
    return {id: s for id, s in club.state()["survivors"].items() if s["status"] in ("alive", "infected")}


def _muster(club, luck, recruits):
    standing = _standing(club).values()
    for party, players in PARTIES.items():
        for _ in range(PARTY_SIZE - sum(each["party"] == party for each in standing)):
            name, player = _nth(NAMES, next(recruits)), luck.choice(players)
            club.act("survivor.add", name=name, party=party, player=player, weapons=[luck.choice(GUNS)])
    return luck.sample(list(_standing(club)), 8)


def _row(luck, id):
    row = {"survivor": id, "kills": luck.randint(0, 4)}
    return row | luck.choices([{}, {"bites": 1}, {"fate": "dead"}], [80, 15, 5])[0]


def _play(club, luck, opening, team):
    battle, mob = opening["battle"], opening["battle"] + "-mob"
    club.act("battle.start", survivors=team, **opening)
    club.act("zombies.add", battle=battle, id=mob, name="Shamblers", stage="necrotic", count=12)
    for turn in range(3):
        if turn:
            club.act("turn.next", battle=battle)
        ready = [(id, each["weapons"]) for id, each in _standing(club).items() if id in team]
        *shooters, (victim, _) = luck.sample(ready, 4)
        for id, weapons in shooters:
            for gun in (gun for gun, held in weapons.items() if held["status"] == "ready"):
                club.act("shoot", shooter=id, weapon=gun, target=mob, range=6)
        if turn:
            stray = f"{mob}-{turn}"
            club.act("zombies.add", battle=battle, id=stray, name="Stragglers", stage="necrotic", count=2)
            club.act("fight", attacks=[{"attacker": stray, "target": victim}])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("db", type=Path)
    parser.add_argument("--id", default="long", help="the campaign's id")
    parser.add_argument("--games", type=int, default=30)
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    tracker = Tracker(given.db, chance=seeded_chance(given.seed))
    app = create_app(Settings(db=given.db, owner_token=OWNER_TOKEN), tracker)
    club = long_campaign(Club(app.test_client()).new_campaign(given.id), given.games, given.seed)
    print(f"{given.id}: {given.games} games, {len(club.state()['survivors'])} survivors, {club.head} events")
    tracker.close()


if __name__ == "__main__":
    main()

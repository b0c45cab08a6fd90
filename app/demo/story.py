"""Three weeks in Port Sorrow. The dice that the story turns on are given, and the seed rolls the rest."""

from typing import Any

from app.demo import between_games
from app.demo.stage import DemoCampaign
from rules.past.changes import ChangeDice, Drop

NAME = "The fall of Port Sorrow"
HOUSE_RULES = {"casualties": "out_of_action"}

# Name, profile, weapons, party, player.
_ROSTER = (
    ("Vex", "survivor", ["autogun", "knife"], "Dockers", "Ann"),
    ("Orla", "leader", ["laspistol", "sword"], "Dockers", "Ann"),
    ("Brannock", "survivor", ["autogun", "club"], "Dockers", "Ben"),
    ("Pim", "civilian", ["stub-gun"], "Dockers", "Ben"),
    ("Kell", "trooper", ["lasgun", "bayonet"], "Ninth Platoon", "Cas"),
    ("Dray", "trooper", ["lasgun", "knife"], "Ninth Platoon", "Cas"),
    ("Marshal Ives", "arbites", ["boltgun", "club"], "Ninth Platoon", "Dee"),
    ("Sister Maud", "survivor", ["hunting-rifle", "knife"], "Chapel Watch", "Eli"),
    ("Tobit", "civilian", ["crossbow", "axe"], "Chapel Watch", "Eli"),
)

_A_KILL = {"to_hit": [5], "to_wound": [6], "save": [1], "ignore": [1]}
_STAYS_LOADED = [6] * 4


def play(stage: DemoCampaign) -> None:
    for name, profile, weapons, party, player in _ROSTER:
        stage.act("survivor.add", name=name, profile=profile, weapons=weapons, party=party, player=player)
    between_games.draw_the_city(stage)
    stage.act("note", text="The last ferry has gone. Three bands are left on the wrong side of the river.")
    _the_fish_market(stage)
    _the_checkpoint(stage)
    lost = _the_pump_house(stage)
    _the_granary(stage)
    between_games.end_the_season(stage)
    _the_chapel(stage)
    between_games.plan_the_next_game(stage)
    stage.what_if("lucky-vex", ChangeDice(lost, {"infection:vex": [3, 4, 6]}))
    stage.propose(
        "Eli",
        "We played this one at my kitchen table.",
        "battle.report",
        name="The bell tower",
        survivors=[],
        rows=[{"survivor": "sister-maud", "kills": 3}, {"survivor": "tobit", "kills": 2}],
        result="victory",
        points={"Chapel Watch": 3},
    )


def _open_fire(stage: DemoCampaign, target: str, *shooters: tuple[str, str]) -> None:
    """Shots that fall as they may. The target is too large for them to wipe out."""
    for shooter, weapon in shooters:
        stage.shoot(shooter, weapon, target, 8, ammo=_STAYS_LOADED)


def _maul(stage: DemoCampaign, zombies: str, survivor: str) -> None:
    """The survivor swings and misses, and one of two zombies bites."""
    attacks = [
        {"attacker": survivor, "target": zombies},
        {"attacker": zombies, "target": survivor, "models": 2},
    ]
    dice = {f"to_hit:{survivor}": [1] * 3, f"to_hit:{zombies}": [6, 2], f"to_wound:{zombies}": [5]}
    stage.act("fight", attacks=attacks, dice=dice | {f"save:{zombies}": [1]})


def _the_fish_market(stage: DemoCampaign) -> None:
    """A gun runs dry and is resupplied, and a bite is shaken off."""
    stage.act("clock.advance", hours=9)
    _start(stage, "fish-market", "The fish market", party="Dockers", scribes=["Ann"])
    stage.act("zombies.add", id="porters", battle="fish-market", stage="necrotic", count=12)
    stage.shoot("brannock", "autogun", "porters", 10, **_A_KILL)
    _open_fire(stage, "porters", ("vex", "autogun"), ("orla", "laspistol"), ("pim", "stub-gun"))
    stage.act("turn.next", battle="fish-market")
    stage.shoot("vex", "autogun", "porters", 6, **_A_KILL | {"to_hit": [6], "ammo": [1]})
    _open_fire(stage, "porters", ("brannock", "autogun"), ("pim", "stub-gun"))
    stage.act("turn.next", battle="fish-market")
    _maul(stage, "porters", "orla")
    stage.act("zombies.destroy", zombies="porters", count=2, by="orla")
    report = "They came out with six crates of salt fish. Orla kept her sleeve pulled down all the way home."
    _end(stage, "fish-market", "victory", {"Dockers": 3}, report, claimed_by="Dockers")
    stage.act("weapon.resupply", survivor="vex", weapon="autogun", **{"from": "brannock"})
    between_games.make_the_rolls(stage)
    stage.act("infection.treat", survivor="orla", modifier=1, note="Spirits and a hot knife")
    stage.act("clock.advance", days=3, dice={"infection:orla": [2, 3, 5]})


def _the_checkpoint(stage: DemoCampaign) -> None:
    """A kill is entered twice, and the record is corrected afterwards."""
    _start(stage, "checkpoint", "Checkpoint Nine", party="Ninth Platoon")
    stage.act("zombies.add", id="queue", battle="checkpoint", stage="necrotic", count=16)
    for _ in range(3):
        _open_fire(stage, "queue", ("kell", "lasgun"), ("dray", "lasgun"), ("marshal-ives", "boltgun"))
        stage.act("turn.next", battle="checkpoint")
    stage.act("zombies.destroy", zombies="queue", count=2, by="kell")
    twice = stage.act("zombies.destroy", zombies="queue", count=2, by="kell")
    stage.act("survivor.wound", survivor="dray")
    _end(
        stage,
        "checkpoint",
        "Fell back in good order",
        {"Ninth Platoon": 1},
        "The barrier held until dusk.",
        zombies="keep",
    )
    stage.correct("Kell's two kills were entered twice.", Drop(twice))
    between_games.make_the_rolls(stage)
    stage.act("clock.advance", days=4, hours=5)


def _the_pump_house(stage: DemoCampaign) -> str:
    """Vex turns, and later decays. Gives the id of the advance in which she is lost."""
    team = ["vex", "brannock", "kell", "sister-maud"]
    _start(stage, "pump-house", "The pump house", survivors=team, scribes=["Cas"])
    stage.act(
        "zombies.add", id="drowned", name="Drowned dockers", battle="pump-house", stage="necrotic", count=12
    )
    places = {
        "vex": (14, 12),
        "brannock": (10, 9),
        "kell": (18, 9),
        "sister-maud": (14, 7),
        "drowned": (15, 21),
    }
    for model, (x, y) in places.items():
        stage.act("model.place", model=model, at={"x": x, "y": y})
    stage.shoot("vex", "autogun", "drowned", 9, **_A_KILL)
    _open_fire(
        stage, "drowned", ("sister-maud", "hunting-rifle"), ("kell", "lasgun"), ("brannock", "autogun")
    )
    stage.act("zombies.turn", battle="pump-house", dice={"shamble:drowned": [6, 2]})
    stage.act("turn.next", battle="pump-house")
    stage.act("zombies.destroy", zombies="drowned", count=3, by="vex")
    _maul(stage, "drowned", "vex")
    points = {"Dockers": 2, "Ninth Platoon": 1, "Chapel Watch": 1}
    report = "The water runs again. Vex held the stairs alone."
    _end(stage, "pump-house", "victory", points, report, zombies="keep")
    stage.played_by("Ann").act(
        "battle.write_up",
        battle="pump-house",
        text="Somebody had to hold the stairs while Kell found the valve, and Vex had the most rounds.\n\n"
        "She came up last, and said it was *only a scratch*. She would not ride in the cart.",
    )
    between_games.make_the_rolls(stage)

    surgery = stage.fork("field-surgery")
    surgery.act("infection.treat", survivor="vex", modifier=2, note="Sister Maud takes the arm")
    surgery.act("clock.advance", hours=6, dice={"infection:vex": [3, 4]})

    lost = stage.act("clock.advance", hours=6, dice={"infection:vex": [3, 4, 1], "decay:vex": [3]})
    stage.act("note", text="Nobody has seen Vex since the night of the pump house. Nobody has gone to look.")
    stage.act("clock.advance", days=6, hours=16)
    return lost


def _the_granary(stage: DemoCampaign) -> None:
    """A game that was played on paper, and entered from its sheet."""
    stage.act(
        "battle.report",
        battle="granary",
        name="The granary",
        location="granary",
        claimed_by="Chapel Watch",
        survivors=["sister-maud", "tobit", "pim", "brannock"],
        rows=[
            {"survivor": "sister-maud", "kills": 4},
            {"survivor": "tobit", "kills": 1, "found": ["autopistol"]},
            {"survivor": "pim", "kills": 1, "fate": "dead"},
            {"survivor": "brannock", "kills": 2, "ran_out": ["autogun"]},
        ],
        result="Chapel Watch",
        points={"Chapel Watch": 3, "Dockers": 1},
        report="Both bands came for the same grain. Pim went back for one more sack.",
    )
    stage.played_by("Ben").act(
        "battle.write_up",
        battle="granary",
        text="We had five sacks and the door was clear. Pim said six would see us to spring.\n\n"
        "Brannock fired until the gun was empty. **The Watch kept the sixth sack.**",
    )
    between_games.make_the_rolls(stage)
    stage.act("clock.advance", days=4)
    stage.act("note", text="The ferry has drifted back, and its crew with it.")
    stage.act(
        "zombies.add",
        id="ferry-crew",
        stage="fresh",
        count=6,
        location="ferry",
        dice={"decay:ferry-crew": [1]},
    )
    stage.act("clock.advance", days=2, hours=8)


def _the_chapel(stage: DemoCampaign) -> None:
    """It ends with Kell's infection still open and his rolls still owed, for whoever plays on."""
    _start(stage, "chapel", "Night at the chapel")
    stage.act("zombies.add", id="congregation", battle="chapel", stage="putrid", count=18)
    guns = (
        ("sister-maud", "hunting-rifle"),
        ("tobit", "autopistol"),
        ("dray", "lasgun"),
        ("orla", "laspistol"),
    )
    for _ in range(2):
        _open_fire(stage, "congregation", *guns, ("marshal-ives", "boltgun"))
        stage.act("turn.next", battle="chapel")
    stage.shoot("orla", "laspistol", "vex", 10, to_hit=[1])
    _maul(stage, "congregation", "kell")
    stage.act("zombies.destroy", zombies="congregation", count=3, by="marshal-ives")
    points = {"Dockers": 2, "Ninth Platoon": 2, "Chapel Watch": 2}
    _end(stage, "chapel", "victory", points, "Vex was among them. Orla had the shot, and did not make it.")
    stage.act("zombies.relocate", zombies="vex", location="pump-house")
    stage.act(
        "note", text="At dawn something in Vex's coat walked back to the pump house, and stood on the stairs."
    )
    between_games.make_the_rolls(stage, but="kell")
    stage.act("clock.advance", minutes=90, dice={"infection:kell": [4]})
    stage.act("note", text="Kell is feverish. Move the clock on to see whether he lives.")


def _start(stage: DemoCampaign, place: str, name: str, **more: Any) -> None:
    stage.act("battle.start", battle=place, name=name, location=place, **more)


def _end(
    stage: DemoCampaign, battle: str, result: str, points: dict[str, int], report: str, **more: str
) -> None:
    more.setdefault("zombies", "remove")
    stage.act("battle.end", battle=battle, result=result, points=points, report=report, **more)

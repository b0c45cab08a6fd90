"""Ten games with the starter set, a fortnight apart, and all that hangs on one injury die in the first.

Three Dockers start with 100 Food, and eat 42 between games. In each of the first five they find 24, which
would leave 10 before the sixth. But an injury of 4 costs an eye, and 15 Food.
"""

from types import SimpleNamespace

import pytest

from tests.support.past import dice, preview, store, take_back

LOST_EYE, UNHURT = [1, 3], [4, 3]
FACES = {"camp": [3, 4], "advance": [4, 5], "neighbours": [4], "hunger": [3, 4]}
STARVES, FINDS_8, FINDS_20 = [1, 1], [2, 1], [6, 1]
# At long range a 4 hits with BS 3, and misses with BS 2 (C1). The other dice were thrown with it.
SHOT = {"to_hit": [4], "to_wound": [6], "save": [1], "ignore": [1]}


def play_season(club, injury):
    """Each game takes whoever is left. Nine are results sheets, and the tenth is played at the table."""
    club = club.new_campaign("season", starter_set=True, house_rules={"casualties": "out_of_action"})
    rolls, waits = {}, []

    def act(type, **fields):
        return club.act(type, missing_dice="ask", **fields)["action"]

    def roll_all(**faces):
        for owed in club.get("owed")["items"]:
            keeper = {key: owed[key] for key in ("survivor", "party") if owed.get(key)}
            which = owed["table"], *keeper.values()
            thrown = STARVES if which == ("hunger", "orla") else (FACES | faces)[owed["table"]]
            rolls[which] = act("table.roll", table=owed["table"], dice={"table": thrown}, **keeper)

    for name in ("Vex", "Kell", "Orla"):
        act("survivor.add", name=name, party="Dockers", weapons=["autogun"])
    for game in range(1, 10):
        vex = {"survivor": "vex", "wounds_taken": int(game == 1), "kills": 9 if game == 9 else 0}
        act("battle.report", name=f"Game {game}", party="Dockers", rows=[vex], result="defeat")
        roll_all(injury=injury, scavenging=FINDS_8 if game <= 5 else FINDS_20)
        waits.append(act("clock.advance", days=14))
        roll_all()
    act("battle.start", battle="last", name="Game 10", party="Dockers")
    act("zombies.add", id="mob", count=3, stage="necrotic", battle="last")
    shot = act("shoot", shooter="vex", weapon="autogun", target="mob", range="long", shots=1, dice=SHOT)
    end = act("battle.end", battle="last", result="defeat")
    roll_all(scavenging=FINDS_20)
    roll_all()
    return SimpleNamespace(club=club, rolls=rolls, waits=waits, shot=shot, end=end)


def outcome(club):
    state = club.state()
    vex = state["survivors"]["vex"]
    return {
        "scarred": "One eye" in [mark["name"] for mark in vex["marks"]],
        "bs": vex["profile"]["bs"],
        "kills": vex["kills"],
        "xp": vex["counters"]["xp"],
        "orla": state["survivors"]["orla"]["status"],
        "food": state["parties"]["Dockers"]["counters"]["food"],
        "owed": sorted((each["table"], each["survivor"]) for each in club.get("owed")["items"]),
    }


# Ten games at 2 XP, and 9 kills. Two hunger rolls find 4 each; then two survivors find 40 five times,
# and eat 28 four times.
WITH_THE_SCAR = {
    "scarred": True,
    "bs": 2,
    "kills": 9,
    "xp": 20 + 9,
    "orla": "dead",
    "food": 8 + 5 * 40 - 4 * 28,
    "owed": [],
}


@pytest.fixture
def season(club):
    return play_season(club, LOST_EYE)


def test_one_die_takes_away_the_scar_the_starvation_the_death_and_the_miss(season):
    club, rolls = season.club, season.rolls
    assert outcome(club) == WITH_THE_SCAR
    change = dice(rolls["injury", "vex"], {"table": UNHURT})
    assert club.correct(change, expect=409)["code"] == "would_skip"

    shown = preview(club, change, on_conflict="skip", missing_dice="ask")
    assert outcome(club) == WITH_THE_SCAR
    assert [each["action"] for each in shown["skipped"]] == [
        rolls["hunger", id] for id in ("vex", "kell", "orla")
    ]
    assert shown["skipped"][2]["reason"] == "That roll on Hunger is no longer owed for Orla."
    assert "Orla dies." in shown["skipped"][2]["was"]
    changed = {each["action"]: each for each in shown["changed"]}
    for action, side, words in [
        (rolls["injury", "vex"], "before", "One eye (BS -1)"),
        (rolls["injury", "vex"], "before", "Dockers give up 15 Food."),
        (season.waits[4], "before", "Day 70 begins: Dockers use 1 Food (2 short)."),
        (season.waits[5], "before", "Each day from 72 to 85: Dockers use 2 Food. The clock"),
        (season.waits[5], "after", "Each day from 72 to 85: Dockers use 3 Food. The clock"),
        (season.shot, "before", "needing 5+: no hits"),
        (season.shot, "after", "needing 4+: 1 hit, 1 wound"),
        (season.end, "after", "Vex has a roll to make on Advances."),
        (season.end, "after", "Orla has a roll to make on Scavenging."),
    ]:
        assert words in changed[action][side]
        assert words not in changed[action]["after" if side == "before" else "before"]

    store(club, shown, change, on_conflict="skip", missing_dice="ask")
    # The kill is Vex's thirtieth XP. Orla eats to the end, and is there for five more games.
    assert outcome(club) == {
        "scarred": False,
        "bs": 3,
        "kills": 10,
        "xp": 30,
        "orla": "alive",
        "food": 10 + 5 * 40 - 4 * 42,
        "owed": [("advance", "orla"), ("advance", "vex"), *[("scavenging", "orla")] * 5],
    }

    back = club.correct(take_back(club), missing_dice="ask")
    assert [each["action"] for each in back["restored"]] == [each["action"] for each in shown["skipped"]]
    assert outcome(club) == WITH_THE_SCAR


def test_the_other_way_round_a_hit_becomes_a_miss_and_hunger_is_owed(club):
    season = play_season(club, UNHURT)
    change = dice(season.rolls["injury", "vex"], {"table": LOST_EYE})
    reply = season.club.correct(change, on_conflict="skip", missing_dice="ask")

    # Vex stops at 29 XP. Nobody dies of a roll that has not been made.
    assert [each["action"] for each in reply["skipped"]] == [season.rolls["advance", "vex"]]
    assert "no hits" in next(each["after"] for each in reply["changed"] if each["action"] == season.shot)
    hungry = [("hunger", id) for id in ("kell", "orla", "vex")]
    # Nothing is left before the sixth game. Then all three find 60 a game.
    assert outcome(season.club) == WITH_THE_SCAR | {"orla": "alive", "food": 5 * 60 - 4 * 42, "owed": hungry}

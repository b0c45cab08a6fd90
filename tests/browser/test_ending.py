"""The screen that ends a battle."""

from tests.support.skirmish import models

END = "/c/aerni/main/act/battle.end?battle="


def test_what_is_chosen_is_what_counts(owner, club):
    gm = owner("phone")

    def end(battle, *ticks):
        gm.go(END + battle)
        for label in ticks:
            gm.page.get_by_label(label, exact=True).check()
        gm.submit("End battle")
        gm.sees("What happened")
        record = club.get(f"battles/{battle}")
        return record["result"], record["won_by"], record["points"]

    club.act("survivor.add", name="Vex", player="Ann", party="Dockers")
    club.act("battle.start", battle="docks")
    club.act("zombies.add", battle="docks", name="Porters", stage="necrotic", count=4)
    assert end("docks", "Dockers won", "Gone for good") == ("Dockers won", ["Dockers"], {})
    assert club.state()["zombies"] == {}

    for battle in ("kept", "drawn"):
        club.act("battle.start", battle=battle, mode="kill-team")
        for name, player in (("Reds", "Ann"), ("Blues", "Bo")):
            club.act(
                "team.add", name=name, player=player, models=[models("Chief", leader=True), models(name, 4)]
            )
        club.act("game.begin")
        club.act("unit.wound", unit="blues", by="reds")
        if battle == "kept":
            assert end(battle) == ("Victory to Reds, 1 to 0", ["Ann"], {"Ann": 1})
        else:
            assert end(battle, "Draw") == ("Draw", [], {"Ann": 1})

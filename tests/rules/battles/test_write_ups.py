from events.write_ups import BattleWrittenUp, WriteUpMended, WriteUpWithdrawn
from projections.story import tell_all
from projections.write_ups import NAMES_KEPT


def test_write_ups_belong_to_their_battle_after_its_end_and_change_nothing(game):
    game.survivor("vex").do("battle.start", battle="docks", survivors=["vex"])
    game.do("battle.end", battle="docks")
    before, picture = game.campaign, "ab" * 16

    for type, fields, kind in (
        ("battle.write_up", {"text": "We ran.", "pictures": [picture]}, BattleWrittenUp),
        ("battle.write_up", {"text": "We walked.", "write_up": "a1"}, WriteUpMended),
        ("write_up.withdraw", {"write_up": "a1"}, WriteUpWithdrawn),
    ):
        game.do(type, battle="docks", **fields)
        [fact] = game.last.facts
        assert (fact.event.__class__, game.last.battle, game.campaign) == (kind, "docks", before)


def test_a_write_up_is_told_by_its_battles_name_until_that_is_long_ago(game):
    def told(type="battle.write_up", **fields):
        game.do(type, battle="pier-1", **fields or {"text": "We ran."})
        return tell_all(game.last.facts)

    game.survivor("vex").do("battle.start", battle="pier-1", name="Vex's Last Stand")
    assert told() == "A write-up of “Vex's Last Stand” is added."
    game.do("battle.end", battle="pier-1")
    for _ in range(NAMES_KEPT - 1):
        game.do("battle.report")
    assert told("write_up.withdraw", write_up="a1") == "A write-up of “Vex's Last Stand” is withdrawn."
    game.do("battle.report")
    assert told() == "A write-up of “Pier 1” is added."

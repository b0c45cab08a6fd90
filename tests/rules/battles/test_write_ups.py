from events.write_ups import BattleWrittenUp, WriteUpMended, WriteUpWithdrawn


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

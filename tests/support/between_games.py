"""A small set of counters, items and tables that uses every effect."""


def row(low, high, text, *effects):
    return {"from": low, "to": high, "text": text, "effects": list(effects)}


def one_row(*effects, of="survivor"):
    return {"of": of, "rows": [row(1, 6, "It happens", *effects)]}


RULES = {
    "counters": {
        "xp": {
            "name": "XP",
            "gain": {"battle": 1, "kill": 1, "win": 2},
            "every": {"gained": 5, "table": "advance"},
        },
        "food": {"name": "Food", "of": "party", "start": 5, "daily_per_survivor": -1, "when_out": "hunger"},
    },
    "items": {"medkit": {"name": "Medkit", "use": [{"treat": 1}, {"heal": 1}]}},
    "tables": {
        "injury": {
            "name": "Injuries",
            "dice": "2D6",
            "rows": [
                row(2, 2, "Bled out", {"die": True}),
                row(3, 4, "Lost an eye", {"mark": "One eye", "profile": {"bs": -1}}),
                row(5, 5, "Tooth marks", {"bite": True}),
                row(6, 6, "Broken leg", {"miss": 1}),
                row(7, 11, "Only bruises", {"heal": True}),
                row(12, 12, "Wiser for it", {"table": "advance"}, {"treat": 1}),
            ],
        },
        "advance": {
            "name": "Advances",
            "dice": "D66",
            "rows": [row(11, 36, "Keen", {"mark": "Keen", "profile": {"bs": 1}}), row(41, 66, "Nothing")],
        },
        "loot": {
            "name": "Loot",
            "of": "party",
            "rows": [
                row(1, 1, "Rats", {"counter": "food", "by": "-D3"}),
                row(2, 3, "Tins", {"counter": "food", "by": "D6"}),
                row(4, 4, "A clinic", {"item": "medkit", "count": 2}),
                row(5, 6, "A locker", {"weapon": "autogun"}, {"resupply": True}),
            ],
        },
        "hunger": {
            "name": "Hunger",
            "rows": [row(1, 1, "Starved", {"die": True}), row(2, 6, "Thin", {"counter": "xp", "by": 1})],
        },
    },
    "after_battle": [{"table": "injury", "for": "wounded"}, {"table": "loot", "for": "party"}],
}

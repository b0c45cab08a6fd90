"""Steps and readings that the tests of secrets share."""


def status(club, survivor="vex", **query):
    return club.state(**query)["survivors"][survivor]["status"]


def hide_bite(club, survivor="vex"):
    return club.act("survivor.bite", survivor=survivor, secret=True)["action"]


def hours(club, *faces, survivor="vex"):
    """An hour for each of a survivor's infection rolls."""
    return club.act("clock.advance", hours=len(faces), dice={f"infection:{survivor}": list(faces)})["action"]


def types(events):
    return [event["type"] for event in events]


def brawl(gm, *fighters, **more):
    """A battle, and the request for a round in which the zombies score one bite among the fighters."""
    gm.act("battle.start", battle="docks", survivors=["vex", "orla"], scribes=["Bo"])
    gm.act("zombies.add", id="mob", count=2, stage="fresh", battle="docks")
    attacks = [{"attacker": "mob", "target": id, "models": 1} for id in fighters]
    dice = {"to_hit:mob": [6, 1, 1, 1], "to_wound:mob": [6]}
    return {"attacks": attacks, "dice": dice | more.pop("dice", {}), **more}

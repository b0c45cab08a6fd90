"""Short ways to write changes and the actions that they most often change."""


def drop(action):
    return {"op": "drop", "action": action}


def restore(action):
    return {"op": "restore", "action": action}


def dice(action, faces):
    return {"op": "dice", "action": action, "dice": faces}


def replace(action, type, **fields):
    return {"op": "replace", "action": action, "with": {"type": type, **fields}}


def insert(before, type, **fields):
    return {"op": "insert", "before": before, "with": {"type": type, **fields}}


def bite(club, survivor="vex"):
    return club.act("survivor.bite", survivor=survivor)["action"]


def wait(club, hours, *rolls, survivor="vex", decay=None):
    faces = {f"infection:{survivor}": list(rolls)} | ({f"decay:{survivor}": [decay]} if decay else {})
    return club.act("clock.advance", hours=hours, dice=faces, missing_dice="ask")["action"]


def rolls_of(club, survivor="vex"):
    """The minute and the face of each infection roll that stands."""
    events = club.all("events", standing="true", subject=survivor)
    return [
        (event["clock"], event["data"]["roll"]) for event in events if event["type"] == "infection.tested"
    ]


def status(club, survivor="vex"):
    return club.get(f"survivors/{survivor}")["status"]


def preview(club, *changes, **fields):
    return club.post("corrections", {"changes": list(changes), **fields}, 200, query={"preview": "true"})


def store(club, shown, *changes, status=201, **fields):
    """Make the correction that a preview showed."""
    body = {"changes": list(changes), "expect": shown["digest"], "new_dice": shown["new_dice"], **fields}
    return club.post("corrections", body, status)


def preview_adoption(branch, **fields):
    """A preview, and the request that accepts it."""
    preview = branch.post("adopt", fields, 200, query={"preview": "true"})
    return preview, fields | {"expect": preview["digest"], "new_dice": preview["new_dice"]}


def insert_at(minute, type, **fields):
    return {"op": "insert", "time": minute, "with": {"type": type, **fields}}


def take_back(club):
    """The change that reverses the latest correction or adoption."""
    return {"op": "take_back", "correction": club.all("events", type="timeline.rewound")[-1]["seq"]}


def requests(club):
    return [action["request"] for action in club.all("actions", limit=1000)]

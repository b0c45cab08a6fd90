"""What a stored campaign must keep answering."""

import hashlib

READINGS = ("standings", "infections", "battles", "ammo")
# Sentences are made when read, and may be put better.
_UNFROZEN = ("text", "orders")


def answers(club):
    """By branch: the whole log, the actions, the state at three moments, and the records."""
    found = {}
    for branch in club.all(f"{club.c}/branches"):
        here, head = club.on(branch["id"]), branch["head"]
        found[branch["id"]] = {
            "branch": branch,
            "events": here.all("events", limit=1000, after=branch["forked_at"] or 0),
            "actions": [
                [action["id"], action["first_seq"], action["status"], action["request"]]
                for action in here.all("actions", limit=1000, set_aside="true")
            ],
            "states": [here.state(at=seq) for seq in (head // 3, 2 * head // 3, head)],
            **{path: here.all(path, limit=1000) for path in READINGS},
        }
    return found


def arrangements(club):
    """What a database holds beside the log, and an archive does not."""
    listed = {path: club.all(f"{club.c}/{path}") for path in ("tokens", "webhooks", "links")}
    return listed | {"live-clock": club.get(f"{club.c}/live-clock"), "proposals": club.all("proposals")}


def pictures(club, ids):
    """The hash of each, or None for one that is gone."""
    replies = {id: club.send("GET", f"{club.c}/pictures/{id}") for id in ids}
    return {
        id: hashlib.sha256(reply.data).hexdigest() if reply.status_code == 200 else None
        for id, reply in replies.items()
    }


def losses(old, new, path=""):
    """Where a later answer lacks or differs from an earlier one. It may have gained fields."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old:
            if key not in _UNFROZEN or path.endswith("/data"):
                yield from losses(old[key], new.get(key, "missing"), f"{path}/{key}")
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from losses(*pair, f"{path}/{index}")
    elif old != new:
        yield f"{path}: was {old!r:.80}, is {new!r:.80}"

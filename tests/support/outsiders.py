"""All that an outsider can ask of a campaign. It follows from what is registered, so it needs no upkeep."""

import re
from itertools import product
from typing import NamedTuple

import msgspec

from app.api.route import PREFIX, ROUTES
from app.web.page import PAGES
from rules.action import ACTIONS
from rules.past.changes import AnyAction
from tests.support.past import dice, drop
from tests.support.twins import SUSPECTS

EXAMPLES = [kind.DECLARED.example for kind in ACTIONS.values()]
CAMPAIGN = f"{PREFIX}/campaigns/twin"


class Question(NamedTuple):
    method: str
    path: str
    query: dict = {}
    body: object = None


class Questions:
    """`actions` are the GM's list, so that an outsider also asks after what they should not know of."""

    def __init__(self, actions, branch="main"):
        self.branch, self.api = branch, f"{CAMPAIGN}/branches/{branch}"
        self.first = next(each["id"] for each in actions if each["text"] == "Note: It begins.")
        self.secret = [each for each in actions if each.get("secret")]
        self.seqs = [self.secret[0]["last_seq"], self.secret[-1]["first_seq"]]
        self.parts = {
            "campaign": ["twin"],
            "branch": [branch],
            "survivor": SUSPECTS,
            "battle": ["raid", "alley", "docks"],
            "plan": ["crane"],
            "action": list({each["request"]["type"]: each["id"] for each in self.secret}.values()),
            "type": ["fight", "survivor.bite", "survivor.update", "secret.reveal", "note"],
        }
        self.parameters = {
            "at": self.seqs,
            "time": [720],
            "subject": ["vex"],
            "survivor": ["vex"],
            "battle": ["alley"],
            "status": ["infected"],
            "q": ["basement", "vex bitten"],
            "set_aside": ["true"],
            "standing": ["true"],
            "order": ["desc"],
            "format": ["html"],
        }

    def paths(self, pattern):
        names = re.findall(r"<(?:\w+:)?(\w+)>", pattern)
        for values in product(*(self.parts.get(name, ["unknown"]) for name in names)):
            given = iter(values)
            yield re.sub(r"<[^>]+>", lambda _, given=given: next(given), pattern)

    def reads(self):
        for route in (each for each in ROUTES if each.method == "GET"):
            fields = msgspec.structs.fields(route.hints["query"]) if route.query else ()
            names = {field.encode_name for field in fields}
            plain = {"limit": 1000} if "limit" in names else {}
            plain |= {"a": self.branch, "b": "early"} if "a" in names else {}
            first, *others = self.paths(PREFIX + route.path)
            yield from (Question("GET", path, plain) for path in (first, *others))
            for name in sorted(names & self.parameters.keys()):
                yield from (Question("GET", first, plain | {name: value}) for value in self.parameters[name])
        yield Question("GET", f"{self.api}/events", {"type": "survivor.bitten,infection.tested,note.added"})

    def pages(self):
        for page in (each for each in PAGES if each.role and each.method == "GET"):
            yield from (Question("GET", path) for path in self.paths(page.path))
        for seq in self.seqs:
            yield Question("GET", f"/c/twin/{self.branch}/replay", {"at": seq})
        yield Question("GET", f"/c/twin/{self.branch}/log", {"q": "bitten"})

    def actions(self, path="actions", **query):
        """Every action, on a route that takes one."""
        reveals = [{"type": "secret.reveal", "action": id} for id in self.parts["action"]]
        for request in [*EXAMPLES, *reveals]:
            yield Question("POST", f"{self.api}/{path}", query, request)

    def imaginings(self):
        """What works on the state or the past, and writes nothing on this branch."""
        death = [{"type": "survivor.kill", "survivor": "vex"}]
        wait = [{"type": "battle.end", "battle": "docks"}, {"type": "clock.advance", "days": 2}]
        for actions in (death, wait):
            yield Question(
                "POST", f"{self.api}/forecasts", body={"actions": actions, "trials": 20, "seed": 1}
            )
            yield Question("POST", f"{self.api}/proposals", body={"actions": actions})
        changes = [drop(self.first), *map(drop, self.parts["action"][:2])]
        changes += [
            dice(each["id"], {"bite": [1]}) for each in self.secret if each["request"]["type"] == "fight"
        ]
        for change in changes:
            yield Question("POST", f"{self.api}/corrections", {"preview": "true"}, {"changes": [change]})
            yield Question("POST", f"{CAMPAIGN}/branches", body={"from": self.branch, "changes": [change]})

    def writes(self):
        """Every other route, with its example. One that takes any action is asked by `actions`."""
        for route in sorted(ROUTES, key=lambda route: route.method == "DELETE"):
            if route.method != "GET" and route.hints.get("body") != AnyAction:
                yield Question(route.method, next(self.paths(PREFIX + route.path)), body=route.example or {})

    def routes_for_actions(self):
        return [route.path.rpartition("/")[2] for route in ROUTES if route.hints.get("body") == AnyAction]

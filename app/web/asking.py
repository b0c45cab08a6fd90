"""Forms whose action goes to a GM. parts/asking.html marks them, and js/asking.js sends them."""

from dataclasses import dataclass

from app.problems import invalid
from app.services.proposals import rows
from app.services.proposals.rows import ProposalRow
from app.web.page import Visit
from events.records import Request
from projections.state.battle import Battle


@dataclass(frozen=True)
class Asking:
    """With `row`, the form mends that proposal's action at `index`."""

    verb: str = "Ask the GM"
    row: ProposalRow | None = None
    index: int = 0

    @property
    def held(self) -> Request:
        return self.row.asked.actions[self.index] if self.row else {}

    @property
    def for_script(self) -> dict[str, object]:
        return {"id": self.row.id, "actions": self.row.asked.actions, "index": self.index} if self.row else {}


def asking_for(
    visit: Visit, type: str, battle: Battle | None = None, survivor: str | None = None
) -> Asking | None:
    """None where the visitor needs nobody's leave."""
    return Asking() if visit.may.ask(type, battle, survivor) else None


def mending(visit: Visit, type: str) -> Asking | None:
    """The proposal that the address names as `proposal`, at its action `part`."""
    if (id := visit.request.args.get("proposal")) is None:
        return None
    row, index = rows.pending(visit.tracker, visit.branch, visit.caller, id), visit.number("part") or 0
    if [each["type"] for each in row.asked.actions[index : index + 1]] != [type]:
        raise invalid("part", "That proposal has been changed since. Open it again from Home.")
    return Asking("Save the proposal" if visit.is_a("gm") else "Ask the GM again", row, index)


def own_recruit(visit: Visit) -> dict[str, str]:
    """What a player's recruit starts with: their name, and the party of their newest survivor."""
    name = visit.caller.name
    theirs = (each.party for each in reversed(visit.state.survivors.values()) if each.player == name)
    return {"player": name} | ({"party": party} if (party := next(filter(None, theirs), None)) else {})

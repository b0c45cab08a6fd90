"""Making a secret public, and what an action's record would give away of one."""

from collections.abc import Collection, Iterable, Sequence
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from events.records import ActionRecord, Pool, Request, Secret
from events.secrets import GM_ONLY
from projections.secrets import hidden_infection, revelation
from projections.state.campaign import Campaign
from rules.action import Action, Events, Who, action
from rules.fields import ActionId, SurvivorId
from rules.refusals import Forbidden, Invalid
from rules.table import Table

BITE_DIE = "bite"
_OF_AN_INFECTION = ("infection:", "decay:")
_OF_A_BITE = ("bites", "secret")


@action("secret.reveal", who=Who.OWN, example={"survivor": "vex"})
class RevealSecret(Action):
    """Make a hidden infection or a secret note public, with all that was kept back."""

    survivor: Annotated[SurvivorId | None, Meta(description="Whose infection it is.")] = None
    action: Annotated[ActionId | None, Meta(description="The secret note, or the bite.")] = None

    def actors(self) -> Sequence[str]:
        return [self.survivor] if self.survivor else []

    def decide(self, table: Table) -> Events:
        if bool(self.survivor) == bool(self.action):
            raise Invalid("survivor", "Name either a survivor or a note.")
        if self.survivor:
            survivor = table.survivor(self.survivor)
            found = list(filter(None, [hidden_infection(table.campaign, survivor.id)]))
            lack = f"{survivor.name} is hiding no bite."
        else:
            held = table.campaign.secrets.values()
            found = [each for each in held if each != GM_ONLY and each.id.partition(":")[0] == self.action]
            lack = "That action keeps no secret."
        if not found:
            raise Forbidden(None, lack)
        for secret in found:
            yield revelation(table.campaign, secret)


def told_by_spare(spare: Pool, infections: Iterable[Secret], earlier: Iterable[Secret] = ()) -> list[Secret]:
    """The secrets that unused dice would hint at: those now open, and those that the action once touched."""
    if any(name.startswith(_OF_AN_INFECTION) for name in spare):
        return [*earlier, *(each for each in infections if each.survivor)]
    return list(earlier) if BITE_DIE in spare else []


def may_hold_a_secret(request: Request, campaign: Campaign) -> bool:
    """For a request that has never been decided, and so has no events to go by."""
    parts = (request, *request.get("rows", ()))
    if any(part.get("secret") or part.get("gm_notes") for part in parts):
        return True
    if request["type"] == "note":
        return bool(request.get("to"))
    of_bites = request["type"] in ("survivor.bite", "infection.treat") or any(
        each.get("bites") for each in parts
    )
    return of_bites and bool(campaign.house_rules.secret_bites or campaign.secrets)


def without_secrets(record: ActionRecord, hidden: Collection[Secret]) -> ActionRecord:
    """A record as it would be if those who are secretly bitten had not been."""
    record = replace(
        record,
        request=_open_request(record.request, hidden),
        given=record.given and _open_request(record.given, hidden),
    )
    if not (bitten := _bitten(hidden)):
        return record
    rolls = {BITE_DIE, *(f"infection:{id}" for id in bitten)}
    rolled_for = bitten if record.request["type"] == "clock.advance" else ()
    return replace(
        record,
        kinds=_less(record.kinds, rolled_for),
        dice=_less(record.dice, rolls),
        spare={
            name: dice
            for name, dice in record.spare.items()
            if name not in rolls and not name.startswith(_OF_AN_INFECTION)
        },
        waived=tuple(each for each in record.waived if not each.startswith("I2:")),
        bites_withheld=True,
    )


def with_secrets(record: ActionRecord, whole: ActionRecord, hidden: Collection[Secret]) -> ActionRecord:
    """Put back what `without_secrets` took from `whole`, into a record that may have been changed since."""
    seen = without_secrets(whole, hidden)
    return replace(
        record,
        request=_whole_request(record.request, whole.request, hidden),
        given=record.given and _whole_request(record.given, whole.given or whole.request, hidden),
        dice=record.dice | {name: dice for name, dice in whole.dice.items() if name not in seen.dice},
        spare={
            name: dice for name, dice in record.spare.items() if name in seen.dice or name not in whole.dice
        }
        | {name: dice for name, dice in whole.spare.items() if name not in seen.spare},
        bites_withheld=whole.bites_withheld,
    )


def _bitten(hidden: Iterable[Secret]) -> set[str]:
    return {each.survivor for each in hidden if each.survivor}


def _less(fields: Request, names: Collection[str]) -> Request:
    return {name: value for name, value in fields.items() if name not in names}


def _open_request(request: Request, hidden: Collection[Secret]) -> Request:
    bitten = _bitten(hidden)
    if GM_ONLY in hidden:
        request = _less(request, ["gm_notes"])
    if bitten and request["type"] == "battle.report":
        # A row that says "no bites" would point to the one that says nothing.
        rows = [
            row if row.get("bites") and row["survivor"] not in bitten else _less(row, _OF_A_BITE)
            for row in request.get("rows", ())
        ]
        return request | {"rows": rows}
    if request["type"] == "survivor.set" and request["survivor"] in bitten:
        status = {"status": "alive"} if request.get("status") == "infected" else {}
        return _less(request, ["bites"]) | status | {"reason": "A ruling."}
    return request


def _whole_request(request: Request, whole: Request, hidden: Collection[Secret]) -> Request:
    seen = _open_request(whole, hidden)
    if request == seen:
        return whole
    if request["type"] != whole["type"]:
        return request
    request = _less(whole, seen) | request
    if "rows" in whole:
        rows = {row["survivor"]: row for row in request.get("rows", ())}
        for row in whole["rows"]:
            if (id := row["survivor"]) in _bitten(hidden):
                rows[id] = rows.get(id, {"survivor": id}) | {
                    key: row[key] for key in _OF_A_BITE if key in row
                }
        return request | {"rows": list(rows.values())}
    return request | {key: whole[key] for key in ("secret",) if key in whole}

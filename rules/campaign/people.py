"""Renaming and merging players and parties, and a player's leaving and coming back."""

from typing import Annotated

from msgspec import Meta

from events.campaign.people import PartyRenamed, PlayerLeft, PlayerRenamed, PlayerReturned
from events.fields import Name
from events.survivors import SurvivorRetired, SurvivorReturned, SurvivorUpdated
from projections.names import name_key, names_in, spelling
from rules.action import Action, Events, Who, action
from rules.campaign.counters import pool_stores
from rules.fields import PartyName, PlayerName
from rules.refusals import Forbidden, Invalid
from rules.table import Table

NewName = Annotated[Name, Meta(description="A name that is in use merges the two.")]


def _rename(
    table: Table, event: type[PlayerRenamed | PartyRenamed], old: str, to: str, known: list[str]
) -> Events:
    """Another spelling of the old name mends that, and so is kept as typed."""
    others = [name for name in known if name != old]
    found = to if to in others else None if name_key(to) == name_key(old) else spelling(to, others)
    if to == old:
        table.refuse_live(Invalid("to", f"{old} has that name already."))
        return
    alike = tuple(name for name in known if name_key(name) == name_key(old))
    yield event(old, found or to, table.origin, found is not None, alike if alike[1:] else ())


class PlayerAction(Action):
    """An action about one player. The rules cannot tell a slip from someone who only has a token."""

    player: Annotated[PlayerName, Meta(extra={"known": True})]


@action("player.rename", who=Who.GM, example={"player": "Ann", "to": "Annie"})
class RenamePlayer(PlayerAction):
    """Rename a player, or merge two. Their survivors, standings and devices follow."""

    to: NewName

    def decide(self, table: Table) -> Events:
        yield from _rename(table, PlayerRenamed, self.player, self.to, names_in(table.campaign, "player"))


@action("party.rename", who=Who.GM, example={"party": "Dockers", "to": "Wharf Rats"})
class RenameParty(Action):
    """Rename a party, or merge two. Its survivors, standings, stash and counters follow."""

    party: Annotated[PartyName, Meta(extra={"known": True})]
    to: NewName

    def decide(self, table: Table) -> Events:
        if self.party not in (known := names_in(table.campaign, "party")):
            raise Invalid("party", f"There is no party called {self.party}.")
        for event in _rename(table, PartyRenamed, self.party, self.to, known):
            assert isinstance(event, PartyRenamed)
            yield from pool_stores(table.campaign, event)
            yield event


@action("player.leave", who=Who.GM, example={"player": "Ann", "to": "Bob"})
class PlayerLeaves(PlayerAction):
    """Take a player out of the campaign. Their standings stay, and until they come back they only read."""

    to: Annotated[
        PlayerName | None, Meta(description="Who takes over their survivors. Left out, those retire.")
    ] = None

    def decide(self, table: Table) -> Events:
        campaign = table.campaign
        if self.player in campaign.people.left:
            raise Forbidden(None, f"{self.player} has left already.")
        if self.to == self.player:
            raise Invalid("to", "Hand their survivors on to someone else.")
        theirs = [each for each in campaign.survivors.values() if each.player == self.player and each.living]
        yield PlayerLeft(self.player, tuple(each.id for each in theirs), self.to)
        for survivor in theirs:
            if self.to:
                yield SurvivorUpdated(survivor.id, {"player": self.to})
                continue
            if battle := campaign.battles.get(survivor.battle or ""):
                table.require_live(False, None, f"{survivor.name} is in {battle.name}. End that first.")
            if survivor.infection:
                table.warn(f"{survivor.name} was infected, and retiring ends that for good.")
            yield SurvivorRetired(survivor.id)


@action("player.return", who=Who.GM, example={"player": "Ann"})
class PlayerComesBack(PlayerAction):
    """Bring back a player who has left."""

    survivors: Annotated[
        bool,
        Meta(description="They get back those who retired or were handed on, if nothing has changed that."),
    ] = True

    def decide(self, table: Table) -> Events:
        if (left := table.campaign.people.left.get(self.player)) is None:
            raise Forbidden(None, f"{self.player} has not left.")
        yield PlayerReturned(self.player)
        for survivor in map(table.survivor, left.survivors if self.survivors else ()):
            if survivor.player == self.player and survivor.status == "retired":
                yield SurvivorReturned(survivor.id, "retired", max(1, survivor.wounds))
            elif survivor.living and left.to and survivor.player == left.to:
                yield SurvivorUpdated(survivor.id, {"player": self.player})

"""Who may take an action, and who may take one back. The API enforces this, and the pages ask it."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from app.problems import not_allowed
from app.services.branch_reader import BranchReader
from app.services.name_book import NameBook
from app.services.tokens import Role
from app.services.write_ups import write_ups
from events.campaign.tables import TableRolled
from events.records import Entry, Request
from projections.state.battle import Battle
from projections.state.campaign import Campaign
from projections.story import listed, spoken
from rules.action import ACTIONS, IN_HARMS_WAY, Action, Who, read_action, titled
from rules.battles.write_ups import WriteUpAction
from rules.campaign.accounts import KeeperAction
from rules.dice import TableDice
from rules.mode import DEFAULT_MODE
from rules.past.changes import AnyChange, Drop, set_aside
from rules.past.redo import OnConflict, Redo
from rules.refusals import Invalid
from rules.secrets import RevealSecret
from rules.table import Table, ids_in

_NO_DICE = TableDice({}, None)
_OF_NOBODY = (Action.actors, Action.participants, ())


class Permissions:
    """What a branch's reader may do there. Whether the game's rules allow it is the engine's question."""

    def __init__(self, reader: BranchReader) -> None:
        self._reader, self._caller = reader, reader.caller
        self._runs = reader.caller.runs(reader.branch)
        self._battle_heads: dict[str, int] = {}

    @cached_property
    def name(self) -> str:
        """What the caller is called on this branch, which may have parted before they were renamed."""
        caller, reader = self._caller, self._reader
        return caller.name if reader.branch.parent is None else caller.book.on(reader.state, caller.name)

    def send(self, request: Request) -> bool:
        """Whether they may send this very request, in the battle that it names or outside any."""
        state, battle = self._reader.state, request.get("battle")
        if not (suits := _suits(request["type"], state.battles.get(battle or ""))) or self._runs:
            return suits
        table = Table(state, _NO_DICE, "")
        table.battle_id = battle
        return self._allows(read_action(request), table)

    def take(self, type: str, battle: Battle | None = None, survivor: str | None = None) -> bool:
        """Whether some request of this type could be theirs, for one survivor or for any."""
        kind = ACTIONS[type]
        owners = _possible_owners(kind, self._reader.state, battle, survivor)
        return _suits(type, battle) and self._admits(kind.DECLARED.who, battle, owners)

    def ask(self, type: str, battle: Battle | None = None, survivor: str | None = None) -> bool:
        """Whether it is something that they would have to propose to a GM."""
        is_player = self._caller.role is Role.PLAYER
        return is_player and _suits(type, battle) and not self.take(type, battle, survivor)

    def vet(self, action: Action, table: Table) -> None:
        """The engine's check on each action, against the table as it is by then."""
        if action.force and not self._runs:
            raise not_allowed("Only a GM may force an action.")
        if not self._allows(action, table):
            plays = self._caller.role is Role.PLAYER and action.DECLARED.who
            raise not_allowed(_why_not(action, table, self.name) if plays else _who_may(action, table))
        self._require_pictures(action)
        if isinstance(action, WriteUpAction) and action.write_up:
            if all(each.id != action.write_up for each in write_ups(self._reader, action.battle)):
                raise Invalid("write_up", "That battle has no such write-up. It may have been withdrawn.")
            if not self.mend(action.write_up):
                raise not_allowed("Only its author or a GM may edit or withdraw a write-up.")

    def _require_pictures(self, action: Action) -> None:
        """They are outside the log, so no rule knows of them, and a redo keeps one that is deleted."""
        named = {f"pictures.{index}": id for index, id in enumerate(getattr(action, "pictures", ()))}
        for path, id in (named | {"picture": getattr(action, "picture", None)}).items():
            if id and not self._reader.pictures.get(id):
                raise Invalid(path, "There is no such picture. If it has been deleted, upload it again.")

    def mend(self, write_up: str) -> bool:
        """Whether they may edit or withdraw it."""
        entry = self._reader.action(write_up)
        return self._runs or bool(self._caller.role is Role.PLAYER and entry and self._entered(entry))

    def vet_correction(self, changes: Sequence[AnyChange], on_conflict: OnConflict) -> None:
        if self._runs:
            return
        if len(changes) != 1 or not isinstance(changes[0], Drop) or on_conflict != "refuse":
            raise not_allowed("Only a GM may correct the past. You may take back your own last action.")
        if (entry := self._reader.action(changes[0].action)) and (reason := self.why_not_undo(entry)):
            raise not_allowed(reason)

    def vet_redo(self, redo: Redo) -> None:
        """Whatever a player takes back, nobody else's action may come out differently."""
        if not self._runs and any(not self._entered(each) or each.approved_by for each in redo.altered):
            raise not_allowed("Taking that back would alter what someone else has entered since. Ask a GM.")

    def _allows(self, action: Action, table: Table) -> bool:
        battle = table.campaign.battles.get(table.battle_id or "")
        name, who = self.name, action.DECLARED.who
        if self._runs or self._caller.role is not Role.PLAYER:
            return self._runs
        if action.reserved():
            return False
        if isinstance(action, RevealSecret) and action.action:
            return self._keeps_secret(action.action)
        if Who.ANY_PLAYER in who and not action.actors():
            return True
        if self._records(who, battle) and set(action.outsiders(table)) <= {name}:
            return True
        if not _is_own(action, table, name) or action.beyond_owner(table):
            return False
        return battle is not None or _at_risk(action, table) <= {name}

    def _keeps_secret(self, action: str) -> bool:
        """Whether it is a note that they wrote, or a bite that they can see: one on their own survivor."""
        if (entry := self._reader.action(action)) is None or entry.record is None:
            return False
        type = entry.record.request["type"]
        return self._entered(entry) if type == "note" else type == "survivor.bite"

    def _admits(self, who: Who, battle: Battle | None, owners: Iterable[str | None]) -> bool:
        if self._runs or self._caller.role is not Role.PLAYER:
            return self._runs
        return Who.ANY_PLAYER in who or self._records(who, battle) or self.name in owners

    def _records(self, who: Who, battle: Battle | None) -> bool:
        """Whether they are the battle's scribe, and such an action is open to one."""
        return bool(battle and self.name in battle.scribes and who & (Who.TABLE | Who.ANY_PLAYER))

    def why_not_undo(self, entry: Entry) -> str | None:
        """A player may only take back an action of their own, where that can gain them nothing."""
        if self._runs:
            return None
        if self._caller.role is not Role.PLAYER or not self._entered(entry):
            return "That action is someone else's. Ask a GM to take it back."
        if entry.approved_by:
            return "That action was approved, so only a GM may take it back."
        if any(roll.by == "server" for fact in entry.facts for roll in fact.rolls):
            return "The server rolled dice for that action, so only a GM may take it back."
        if self._is_followed(entry):
            return "Play has moved on since that action, so only a GM may take it back."
        return None

    def _entered(self, entry: Entry) -> bool:
        """Whether it is the caller's action, and not that of someone who had their name before them."""
        reader = self._reader
        book, places = NameBook(reader.state, reader.seq, reader.state_at), [0]
        if book.was_changed(entry.actor):
            # A rename comes later than an action if it was entered later, or has a later place in the story.
            versions = [each.first_seq for each in reader.versions(entry.id)]
            places = versions[:1] + versions[-1:]
        names = {book.now(entry.actor, place) for place in places}
        theirs = next(iter(names - {entry.actor} or names), None)
        return bool(self.name) and theirs in (self.name, self._caller.name)

    def _is_followed(self, entry: Entry) -> bool:
        if not entry.battle:
            standing = (later for later in self._reader.actions(entry.last_seq) if not set_aside(later))
            if any(isinstance(fact.event, TableRolled) for fact in entry.facts):
                # After a game everyone rolls at once. `vet_redo` guards what the others have entered.
                return any(later.battle or self._entered(later) for later in standing)
            return any(standing)
        # A console asks about each card's last action, and one search of the log answers them all.
        if entry.battle not in self._battle_heads:
            newest = next(self._reader.events(battle=entry.battle, backwards=True), None)
            self._battle_heads[entry.battle] = newest.seq if newest else 0
        return self._battle_heads[entry.battle] > entry.last_seq


def _suits(type: str, battle: Battle | None) -> bool:
    modes = ACTIONS[type].DECLARED.modes
    return not modes or (battle.mode if battle else DEFAULT_MODE) in modes


def _is_own(action: Action, table: Table, player: str) -> bool:
    if player in action.players(table):
        return True
    if not action.DECLARED.who & (Who.OWN | Who.ANY_PLAYER):
        return False
    for id in action.actors():
        if table.find(id) is None:
            # A mistyped id is told as such, not as a lack of rights.
            table.model(id)
    groups = action.actor_groups(table)
    return bool(groups) and all(player in _players_of(table.campaign, group) for group in groups)


def _at_risk(action: Action, table: Table) -> set[str | None]:
    """The players of the survivors who could come to harm by it."""
    state = table.campaign
    # A bite falls on anyone in the combat, named or not.
    ids = set(action.participants())
    ids = ids.union(*(group for group in action.actor_groups(table) if not ids.isdisjoint(group)))
    ids = {id for id in ids - set(ids_in(action, action.UNHARMED)) if id not in state.zombies}
    aboard = [rider for id in ids if id in state.vehicles for rider in state.vehicles[id].occupants]
    return _players_of(state, [*ids, *aboard])


def _players_of(state: Campaign, ids: Iterable[str]) -> set[str | None]:
    return {state.survivors[id].player for id in ids if id in state.survivors}


def _possible_owners(
    kind: type[Action], state: Campaign, battle: Battle | None, survivor: str | None
) -> Iterator[str | None]:
    """Everyone whom `_is_own` could admit, before the action's fields are filled in."""
    if battle and battle.game and kind.players is not Action.players:
        yield from battle.players
        yield from (state.survivors[id].player for id in battle.survivors)
        yield from (name for side in battle.game.view()["sides"].values() for name in side["players"])
    elif Who.OWN in kind.DECLARED.who and ((kind.actors, kind.participants, kind.TAKING_PART) != _OF_NOBODY):
        yield from (state.survivors[id].player for id in ([survivor] if survivor else state.survivors))


def _why_not(action: Action, table: Table, player: str) -> str:
    battle = table.campaign.battles.get(table.battle_id or "")
    if reserved := action.reserved():
        return f"Only a GM may change the {listed([spoken(each) for each in reserved])}."
    if battle and player in battle.scribes and action.outsiders(table):
        return f"A scribe records only for those who are in {battle.name}. Ask a GM."
    if _is_own(action, table, player):
        return action.beyond_owner(table) or IN_HARMS_WAY
    if any(player in _players_of(table.campaign, group) for group in action.actor_groups(table)):
        return "Part of that is for someone else's survivor. Leave them out, or ask a scribe or a GM."
    return _who_may(action, table)


def _who_may(action: Action, table: Table) -> str:
    who, others = action.DECLARED.who, list(dict.fromkeys(action.players(table)))
    if Who.OWN in who and action.actors():
        others.append("the survivor's own player")
    elif Who.OWN in who and isinstance(action, KeeperAction):
        others.append(f"a player with a living survivor in {action.party}")
    if isinstance(action, RevealSecret) and action.action:
        others = ["whoever's secret it is"]
    if Who.TABLE in who:
        others.append("a scribe of its battle" if table.battle_id else "a scribe who names their battle")
    return f"{titled(action.DECLARED.type)} is for {', '.join(others)}{' or ' * bool(others)}a GM."

"""The people of a campaign: one for each name, however many tokens and devices they have."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache

from app.problems import not_found
from app.services import tokens
from app.services.branch_reader import BranchReader
from app.services.name_book import NameBook
from app.services.tokens import OWNER, Caller, Role, TokenRow
from app.services.tracker import Tracker
from events.base import NewerRelease
from events.log.branches import MAIN, branches
from events.log.errors import StorageError
from events.records import Request
from projections.names import name_key, names_in, spelling
from projections.state.campaign import Campaign
from rules.action import ACTIONS
from rules.campaign.people import PlayerAction
from rules.refusals import Invalid
from rules.spelling import respelt


@dataclass
class Person:
    name: str
    tokens: list[TokenRow] = field(default_factory=list)


def name_book(tracker: Tracker, campaign: int) -> NameBook:
    """Who is who is decided on main."""
    [main] = branches(tracker.db, "campaign = ? AND id = ?", campaign, MAIN)
    reader = BranchReader(tracker, main, OWNER)
    return NameBook(reader.state, main.head, reader.state_at)


def as_today(tracker: Tracker, caller: Caller) -> Caller:
    """A token's holder under today's name. A player who has left only reads."""
    if caller.campaign is None:
        return caller
    # A GM's rights hang on no name, and they must still reach the backups of a log that cannot be read.
    with suppress(*((StorageError, NewerRelease) if caller.role is Role.GM else ())):
        return _named(caller, name_book(tracker, caller.campaign))
    return caller


def standing_in(tracker: Tracker, sender: Caller, campaign: int, name: str) -> Caller:
    """The player whom a GM acts for. Each has an id of their own, and so their own idempotency keys."""
    book = name_book(tracker, campaign)
    name = spelt(tracker, campaign, book, name)
    player = Caller(f"{sender.id} as {name}", name, Role.PLAYER, campaign, sender.secret, since=book.seq)
    return _named(player, book)


def _named(caller: Caller, book: NameBook) -> Caller:
    name = book.now(caller.name, caller.since)
    role = Role.VIEWER if caller.role is Role.PLAYER and name in book.state.people.left else caller.role
    return replace(caller, name=name, role=role, since=book.seq, book=book)


def spelt(tracker: Tracker, campaign: int, book: NameBook, name: str) -> str:
    """A name in its first spelling, whether that was in the game or on a token."""
    return spelling(name, book.players) or spelling(name, everyone(tracker, campaign, book)) or name


def everyone(tracker: Tracker, campaign: int, book: NameBook) -> dict[str, Person]:
    """By name, all who are in the game or hold a token."""
    found = {name: Person(name) for name in book.players}
    for token in tokens.issued(tracker, campaign):
        name = book.now(token.name, token.since)
        found.setdefault(name, Person(name)).tokens.append(token)
    return found


def invite(tracker: Tracker, campaign: int, role: Role, name: str) -> Caller:
    with tracker.db.write():
        book = name_book(tracker, campaign)
        return tokens.issue(tracker, role, spelt(tracker, campaign, book, name), campaign, since=book.seq)


def remove(tracker: Tracker, campaign: int, token: str) -> None:
    """Revoke every token of whoever holds this one."""
    with tracker.db.write():
        for person in everyone(tracker, campaign, name_book(tracker, campaign)).values():
            if any(each.id == token for each in person.tokens):
                for each in person.tokens:
                    tokens.revoke(tracker, campaign, each.id)
                return
    raise not_found("token", token)


def with_invited(tracker: Tracker, campaign: int) -> Callable[[Request, Campaign], Request]:
    """Spells a request's players as their tokens do, which the rules know nothing of."""
    invited = cache(lambda: list(everyone(tracker, campaign, name_book(tracker, campaign))))

    def spell(request: Request, state: Campaign) -> Request:
        request = request | respelt(request, state, invited)
        player = issubclass(ACTIONS.get(request["type"], object), PlayerAction) and request["player"]
        if not player:
            return request
        if player not in (known := [*names_in(state, "player"), *invited()]):
            raise Invalid("player", f"There is no player called {player}.")
        if (to := request.get("to")) and name_key(to) != name_key(player):
            request["to"] = spelling(to, known) or to
        return request

    return spell

"""Every survivor's and player's dice, counted. Judging the counts is left to the view."""

import zlib
from collections.abc import Iterable

import msgspec

from events.campaign.people import PlayerRenamed
from events.infection import SurvivorTurned
from events.past import TimelineRewound
from events.records import Fact, Roll, Roller, Secret
from events.secrets import SecretRevealed
from events.survivors import SurvivorAdded, SurvivorReturned, SurvivorUpdated

Kind = tuple[Roller, int, int, int]
"""Who rolled a die, its sides, the face that it needed (0 for none) and the face that it showed."""

Tally = dict[Kind, int]

PLAYER = "player:"
"""What begins the `who` of a roll for a model that is not on the roster."""


class Luck(msgspec.Struct):
    """The `turned` are left out, as their zombies roll under the same ids.

    A secret's rolls wait in `hidden` until it is revealed, each with who played the survivor then.
    """

    survivors: dict[str, Tally] = {}
    players: dict[str, Tally] = {}
    played_by: dict[str, str | None] = {}
    turned: dict[str, bool] = {}
    hidden: dict[str, tuple[tuple[Secret, Roll, str | None], ...]] = {}

    def draft(self) -> "Luck":
        return Luck(
            self.survivors.copy(),
            {name: tally.copy() for name, tally in self.players.items()},
            self.played_by.copy(),
            self.turned.copy(),
            self.hidden.copy(),
        )

    def bring_out(self, id: str) -> None:
        """Count a secret's rolls, in a draft."""
        for _, roll, player in self.hidden.pop(id, ()):
            _count(self, roll, player)


def count_dice(luck: Luck, facts: Iterable[Fact]) -> None:
    """Fold facts into a draft, in place."""
    for fact in facts:
        for roll in fact.rolls:
            player = luck.played_by.get(roll.who or "")
            if (secret := fact.secret) and roll.who:
                luck.hidden[secret.id] = (*luck.hidden.get(secret.id, ()), (secret, roll, player))
            else:
                _count(luck, roll, player)
        match fact.event:
            case SecretRevealed(secret=revealed):
                luck.bring_out(revealed.id)
            case TimelineRewound(without=ids):
                for id in ids:
                    luck.hidden.pop(id, None)
            case SurvivorAdded(survivor=id, player=player):
                luck.played_by[id] = player
            case SurvivorUpdated(survivor=id, details={"player": player}):
                luck.played_by[id] = player
            case PlayerRenamed(player=old, to=new):
                _rename(luck, old, new)
            case SurvivorTurned(survivor=id):
                luck.turned[id] = True
            case SurvivorReturned(survivor=id):
                luck.turned.pop(id, None)


def _rename(luck: Luck, old: str, new: str) -> None:
    luck.played_by |= {id: new for id, player in luck.played_by.items() if player == old}
    for kind, count in luck.players.pop(old, {}).items():
        tally = luck.players.setdefault(new, {})
        tally[kind] = tally.get(kind, 0) + count


def _count(luck: Luck, roll: Roll, player: str | None) -> None:
    who = roll.who or ""
    if who.startswith(PLAYER):
        tallies = [luck.players.setdefault(who.removeprefix(PLAYER), {})]
    elif who in luck.played_by and who not in luck.turned:
        # A draft shares the survivors' tallies, since nearly all are of the dead.
        luck.survivors[who] = luck.survivors.get(who, {}).copy()
        tallies = [luck.survivors[who]]
        if player:
            tallies.append(luck.players.setdefault(player, {}))
    else:
        return
    for face in roll.faces:
        kind = (roll.by, roll.sides, roll.need or 0, face)
        for tally in tallies:
            tally[kind] = tally.get(kind, 0) + 1


_decoder = msgspec.msgpack.Decoder(Luck)


def freeze(luck: Luck) -> bytes:
    return zlib.compress(msgspec.msgpack.encode(luck), 1)


def thaw(snapshot: bytes) -> Luck | None:
    """The counts, or None where the snapshot is damaged."""
    try:
        return _decoder.decode(zlib.decompress(snapshot))
    except (zlib.error, msgspec.DecodeError):
        return None

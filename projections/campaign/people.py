"""Players and parties: renaming, merging, leaving and coming back."""

from collections import Counter
from itertools import count

from msgspec.structs import replace

from events.battles import BattleEnded
from events.campaign.people import PartyRenamed, PlayerLeft, PlayerRenamed, PlayerReturned
from events.equipment.stash import Goods
from events.survivors import SurvivorAdded, SurvivorUpdated
from projections.battles.scores import SIDES, credit
from projections.core.world import change_world, without
from projections.fold import folds, reacts_to
from projections.names import renamed
from projections.state.campaign import Campaign
from projections.state.models import Score, Survivor
from projections.state.roster import SurvivorRoster
from projections.story import Names, says, tells


@folds(PlayerRenamed)
def _rename_player(campaign: Campaign, event: PlayerRenamed) -> None:
    old, new, people = event.player, event.to, campaign.people
    _rename(campaign, "player", old, new)
    for id, battle in campaign.battles.items():
        campaign.change_battle(
            id,
            scribes=renamed(battle.scribes, old, new),
            players=renamed(battle.players, old, new),
            game=battle.game and battle.game.with_player_renamed(old, new),
        )
    left = {name: replace(each, to=new) if each.to == old else each for name, each in people.left.items()}
    first, second = left.pop(old, None), left.pop(new, None)
    # Two who are merged have left only if both had.
    if first and (second or not event.merged):
        left[new] = replace(
            first, player=new, survivors=first.survivors + (second.survivors if second else ())
        )
    campaign.people = replace(people, renames=(*people.renames, event), left=left)


@folds(PartyRenamed)
def _rename_party(campaign: Campaign, event: PartyRenamed) -> None:
    _rename(campaign, "party", event.party, event.to)
    campaign.people = replace(campaign.people, party_renames=(*campaign.people.party_renames, event))
    if (moved := campaign.world.stashes.get(event.party)) is not None:
        both = _together(campaign.world.stash(event.to), moved)
        change_world(campaign, stashes=without(campaign.world.stashes, [event.party]) | {event.to: both})


def _rename(campaign: Campaign, side: str, old: str, new: str) -> None:
    def following(roster: dict[str, Survivor]) -> dict[str, Survivor]:
        theirs = (each for each in roster.values() if getattr(each, side) == old)
        return roster | {each.id: replace(each, **{side: new}) for each in theirs}

    campaign.survivors = SurvivorRoster(following(campaign.survivors))
    for id, battle in campaign.battles.items():
        if before := battle.before:
            campaign.change_battle(id, before=replace(before, survivors=following(before.survivors)))
    if score := campaign.scores.pop(f"{side}:{old}", None):
        credit(campaign, f"{side}:{new}", score)
    for key, times in list(campaign.line_ups.items()):
        kind, figure, *names = key.split("\n")
        if kind == side and old in names:
            del campaign.line_ups[key]
            _note_line_up(campaign, side, figure, set(renamed(names, old, new)), times)
            if new in names:
                credit(campaign, f"{side}:{new}", Score(**{figure: times}), -1)


def _together(held: Goods, moved: Goods) -> Goods:
    weapons = dict(held.weapons)
    for id, weapon in moved.weapons.items():
        free = (each for number in count(2) if (each := f"{weapon.type}-{number}") not in weapons)
        weapons[next(free) if id in weapons else id] = weapon
    ammo, items = Counter(held.ammo) + Counter(moved.ammo), Counter(held.items) + Counter(moved.items)
    return Goods(weapons, dict(ammo), held.armour + moved.armour, dict(items))


@reacts_to(BattleEnded)
def _note_line_ups(campaign: Campaign, event: BattleEnded) -> None:
    figures = (("battles", event.survivors, event.players), ("wins", event.winners, event.victors))
    for figure, survivors, players in figures:
        for side in SIDES:
            names = {getattr(campaign.survivors[id], side) for id in survivors} - {None}
            _note_line_up(campaign, side, figure, names.union(players if side == "player" else ()), 1)


def _note_line_up(campaign: Campaign, side: str, figure: str, names: set[str], times: int) -> None:
    if len(names) > 1:
        # A name is on one line.
        key = "\n".join([side, figure, *sorted(names)])
        campaign.line_ups[key] = campaign.line_ups.get(key, 0) + times


@folds(PlayerLeft)
def _leave(campaign: Campaign, event: PlayerLeft) -> None:
    campaign.people = replace(campaign.people, left=campaign.people.left | {event.player: event})


@folds(PlayerReturned)
def _come_back(campaign: Campaign, event: PlayerReturned) -> None:
    _is_here(campaign, event.player)


@reacts_to(SurvivorAdded, SurvivorUpdated)
def _take_up_a_survivor(campaign: Campaign, event: SurvivorAdded | SurvivorUpdated) -> None:
    _is_here(campaign, event.player if isinstance(event, SurvivorAdded) else event.details.get("player"))


def _is_here(campaign: Campaign, player: str | None) -> None:
    if player and player in campaign.people.left:
        campaign.people = replace(campaign.people, left=without(campaign.people.left, [player]))


says(PlayerLeft, lambda event, _: f"{event.player} leaves the campaign.")
says(PlayerReturned, lambda event, _: f"{event.player} comes back to the campaign.")


@tells(PlayerRenamed)
def _player_renamed(event: PlayerRenamed, _: Names) -> str:
    if event.merged:
        return f"{event.player} and {event.to} are one player, called {event.to}."
    return f"{event.player} is now called {event.to}."


@tells(PartyRenamed)
def _party_renamed(event: PartyRenamed, _: Names) -> str:
    return f"The party {event.party} {'is merged into' if event.merged else 'is now called'} {event.to}."

"""Which secret an event belongs to, and the state without some secrets.

A secret does nothing in play until it is revealed, so leaving it out gives just the state that the
fold of all the other events gives.
"""

from collections.abc import Collection

from msgspec import UNSET
from msgspec.structs import replace

from events.base import Event
from events.campaign.course import NoteAdded
from events.infection import (
    BitesSet,
    InfectionTested,
    InfectionTreated,
    SurvivorBitten,
    SurvivorRecovered,
    SurvivorTurned,
)
from events.past import TimelineRewound
from events.records import Secret
from events.secrets import GM_ONLY, GmNotesSet, SecretRevealed, Withheld, infection_secret
from events.survivors import RulingMade, SurvivorDied, SurvivorRetired
from projections.core.world import change_world
from projections.fold import folds, reacts_to
from projections.state.campaign import Campaign
from projections.story import DAY, HOUR, Names, counted, listed, says, tells, when

_ENDS = (SurvivorTurned, SurvivorDied, SurvivorRecovered, SurvivorRetired)
_COURSE = (SurvivorBitten, BitesSet, InfectionTreated, InfectionTested, RulingMade)
TOUCH_SECRETS = frozenset({*_ENDS, *_COURSE, NoteAdded, GmNotesSet, SecretRevealed})


def hidden_infection(campaign: Campaign, id: str) -> Secret | None:
    infection = campaign.survivors[id].infection if campaign.secrets else None
    return infection_secret(infection.origins[0], id) if infection and infection.secret else None


def secret_of(campaign: Campaign, event: Event) -> Secret | None:
    """Against the state before the event."""
    match event:
        case SurvivorBitten(secret=True):
            return hidden_infection(campaign, event.survivor) or infection_secret(
                event.origin, event.survivor
            )
        case BitesSet() | InfectionTreated(regardless=False) | InfectionTested() | RulingMade(secret=True):
            return hidden_infection(campaign, event.survivor)
        case NoteAdded(origin=str(id)):
            return Secret(id, to=event.to or ())
        case GmNotesSet():
            return GM_ONLY
        case SecretRevealed():
            return event.secret
    return None


def given_away(campaign: Campaign, event: Event) -> Secret | None:
    """The infection that an event brings into the open: by ending it, or by an open bite."""
    if isinstance(event, _ENDS) or (isinstance(event, SurvivorBitten) and not event.secret):
        return hidden_infection(campaign, event.survivor)
    return None


def revelation(campaign: Campaign, secret: Secret) -> SecretRevealed:
    if secret.survivor and (infection := campaign.survivors[secret.survivor].infection):
        return SecretRevealed(secret, secret.survivor, infection.since, campaign.clock - infection.since)
    return SecretRevealed(secret, action=secret.id)


def leave_out(draft: Campaign, ids: Collection[str]) -> Campaign:
    """Make a draft what it would be without the events of these secrets."""
    for secret in [draft.secrets.pop(id) for id in ids if id in draft.secrets]:
        if secret.survivor:
            was = draft.survivors[secret.survivor]
            status = "alive" if was.status == "infected" else was.status
            taken = was.bites_taken - was.bites
            draft.change_survivor(was.id, status=status, infection=None, bites=0, bites_taken=taken)
        elif secret == GM_ONLY:
            for id in [id for id, each in draft.survivors.items() if each.gm_notes]:
                draft.change_survivor(id, gm_notes="")
            places = draft.world.locations
            change_world(draft, locations={id: replace(each, gm_notes=UNSET) for id, each in places.items()})
            draft.plans = {id: replace(each, gm_notes=UNSET) for id, each in draft.plans.items()}
    return draft


@folds(TimelineRewound)
def _leave_out(campaign: Campaign, event: TimelineRewound) -> None:
    leave_out(campaign, event.without)


@reacts_to(SurvivorBitten, NoteAdded)
def _keep(campaign: Campaign, event: SurvivorBitten | NoteAdded) -> None:
    if secret := secret_of(campaign, event):
        campaign.secrets[secret.id] = secret


@folds(GmNotesSet)
def _set_gm_notes(campaign: Campaign, event: GmNotesSet) -> None:
    campaign.secrets[GM_ONLY.id] = GM_ONLY
    if event.survivor:
        campaign.change_survivor(event.survivor, gm_notes=event.text)
    elif event.location:
        place = replace(campaign.world.locations[event.location], gm_notes=event.text or UNSET)
        change_world(campaign, locations=campaign.world.locations | {place.id: place})
    elif event.plan:
        campaign.plans[event.plan] = replace(campaign.plans[event.plan], gm_notes=event.text or UNSET)


@folds(SecretRevealed)
def _reveal(campaign: Campaign, event: SecretRevealed) -> None:
    campaign.secrets.pop(event.secret.id, None)
    if event.survivor and (infection := campaign.survivors[event.survivor].infection):
        campaign.change_survivor(event.survivor, infection=replace(infection, secret=False))


says(Withheld, lambda event, _: "")
says(GmNotesSet, lambda event, _: f"The GM's notes on {event.name}: {event.text or 'none any more.'}")


@tells(SecretRevealed)
def _revealed(event: SecretRevealed, names: Names) -> str:
    if event.survivor is None or event.since is None:
        return f"A secret note comes out: {event.note}" if event.note else "A secret note comes out."
    days, rest = divmod(event.hidden_for or 0, DAY)
    parts = ((days, "day"), (rest // HOUR, "hour"), (rest % HOUR, "minute"))
    length = listed([counted(count, unit) for count, unit in parts if count])
    hid = f"hid it for {length}" if length else "hid it until now"
    return f"The secret is out: {names[event.survivor]} was bitten on {when(event.since)}, and {hid}."

"""Zombies rotting, from fresh to necrotic to putrid."""

from events.decay import DecaySet, ZombiesDecayed, ZombiesReprofiled
from projections.fold import folds
from projections.state.campaign import Campaign
from projections.story import Names, says, tells, when


@folds(DecaySet)
def _set_decay(campaign: Campaign, event: DecaySet) -> None:
    campaign.change_zombies(event.zombies, **{f"{event.stage}_at": event.due})


@folds(ZombiesDecayed)
def _decay(campaign: Campaign, event: ZombiesDecayed) -> None:
    campaign.clock = event.at
    campaign.change_zombies(event.zombies, stage=event.stage)
    _change_profile(campaign, event)


@folds(ZombiesReprofiled)
def _change_profile(campaign: Campaign, event: ZombiesDecayed | ZombiesReprofiled) -> None:
    group = campaign.zombies[event.zombies]
    wounds = max(1, group.wounds + event.profile.w - group.profile.w)
    campaign.change_zombies(group.id, profile=event.profile, wounds=wounds)


says(ZombiesDecayed, lambda event, names: f"{names.does(event.zombies, 'has')} gone {event.stage}.")
says(ZombiesReprofiled, lambda event, names: f"{names.does(event.zombies, 'takes')} the new profile.")


@tells(DecaySet)
def _decay_set(event: DecaySet, names: Names) -> str:
    due = f"{names.does(event.zombies, 'was' if event.due < 0 else 'is')} due to go {event.stage}"
    return f"{due} before the campaign began." if event.due < 0 else f"{due} on {when(event.due)}."

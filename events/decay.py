"""Facts about zombies rotting, from fresh to necrotic to putrid."""

from events.base import Event, event
from events.figures import Profile, Stage


@event("zombies.decay_set", about=("zombies",))
class DecaySet(Event, frozen=True):
    zombies: str
    stage: Stage
    due: int


@event("zombies.decayed", about=("zombies",))
class ZombiesDecayed(Event, frozen=True):
    zombies: str
    stage: Stage
    at: int
    profile: Profile


@event("zombies.profile_changed", about=("zombies",))
class ZombiesReprofiled(Event, frozen=True):
    zombies: str
    profile: Profile

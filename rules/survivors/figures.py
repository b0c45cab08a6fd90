"""A survivor's figures in force: their own, with what their marks add."""

from collections.abc import Iterable
from typing import Any, get_args

from msgspec.structs import replace

from events.campaign.effects import Figure
from events.figures import Profile
from events.survivors import ProfileChanged
from projections.state.models import Survivor
from rules.action import Events

# Marks take no figure past what a profile may be written with. Having no save counts as 7+.
_NO_SAVE = 7
_SAVES = ("save", "invulnerable")
_LIMITS = {"ws": (0, 10), "bs": (0, 10), "w": (1, 100), "ld": (0, 12), "move": (0, 48)}
_LIMITS |= dict.fromkeys("stia", (1, 20)) | dict.fromkeys(_SAVES, (2, _NO_SAVE))


def _marked_by(survivor: Survivor, figure: Figure) -> int:
    return sum(mark.profile.get(figure, 0) for mark in survivor.marks)


def _moved(profile: Profile, figure: Figure, by: int) -> Any:
    if not by:
        return getattr(profile, figure)
    value, (least, most) = getattr(profile, figure), _LIMITS[figure]
    value = max(least, min(most, (_NO_SAVE if value is None else value) + by))
    return None if figure in _SAVES and value == _NO_SAVE else value


def _changed(survivor: Survivor, profile: Profile, base: Profile) -> ProfileChanged:
    # Wounds already lost stay lost, but a new profile never kills.
    wounds = survivor.wounds and max(1, survivor.wounds + profile.w - survivor.profile.w)
    own = {key: getattr(base, key) for key in get_args(Figure) if getattr(base, key) != getattr(profile, key)}
    return ProfileChanged(survivor.id, profile, wounds, own)


def apply_marks(survivor: Survivor, figures: Iterable[Figure]) -> Events:
    """Work some figures out afresh, from their base and the marks that the survivor now has."""
    base = survivor.base_profile
    moved: dict[str, Any] = {key: _moved(base, key, _marked_by(survivor, key)) for key in figures}
    if (profile := replace(survivor.profile, **moved)) != survivor.profile:
        yield _changed(survivor, profile, base)


def rewritten(survivor: Survivor, profile: Profile) -> ProfileChanged:
    """Put these figures in force. One that stays as it was keeps its base, which a limit may be hiding."""
    written = (key for key in get_args(Figure) if getattr(profile, key) != getattr(survivor.profile, key))
    base = {key: _moved(profile, key, -_marked_by(survivor, key)) for key in written}
    return _changed(survivor, profile, replace(survivor.base_profile, **base))


def moved_alike(profile: Profile, was: Profile, now: Profile) -> Profile:
    """A profile whose figures, saves apart, have moved as far as another's did."""
    figures = (key for key in get_args(Figure) if key not in _SAVES)
    return replace(
        profile, **{key: _moved(profile, key, getattr(now, key) - getattr(was, key)) for key in figures}
    )

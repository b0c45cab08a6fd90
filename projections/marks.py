"""Scars and skills."""

from events.marks import Mark, MarkAdded, MarkRemoved
from projections.fold import folds
from projections.state.campaign import Campaign
from projections.story import says

_FIGURES = {"ld": "Ld", "move": "Move", "save": "save", "invulnerable": "invulnerable save"}


@folds(MarkAdded)
def _add(campaign: Campaign, event: MarkAdded) -> None:
    campaign.change_survivor(event.survivor, marks=(*campaign.survivors[event.survivor].marks, event.mark))


@folds(MarkRemoved)
def _remove(campaign: Campaign, event: MarkRemoved) -> None:
    latest_first = list(reversed(campaign.survivors[event.survivor].marks))
    latest_first.remove(event.mark)
    campaign.change_survivor(event.survivor, marks=tuple(reversed(latest_first)))


def mark_in_words(mark: Mark) -> str:
    """As in "One eye (BS -1)"."""
    shifts = [f"{_FIGURES.get(key, key.upper())} {by:+}" for key, by in mark.profile.items()]
    return f"{mark.name} ({', '.join(shifts)})" if shifts else mark.name


says(MarkAdded, lambda event, names: f"{names[event.survivor]} gains a mark: {mark_in_words(event.mark)}.")
says(MarkRemoved, lambda event, names: f"{names[event.survivor]} loses a mark: {mark_in_words(event.mark)}.")

"""Corrections in words. A fold is handed only the events that stand."""

from events.past import ActionSetAside, TimelineRewound
from projections.story import Names, tells


@tells(TimelineRewound)
def _rewound(event: TimelineRewound, _: Names) -> str:
    what = f"The branch {event.adopted} is adopted" if event.adopted else "The past is corrected"
    return f"{what}: {event.reason}" if event.reason else f"{what}."


@tells(ActionSetAside)
def _set_aside(event: ActionSetAside, _: Names) -> str:
    if event.why == "dropped":
        return f"Taken back: {event.was}"
    return f"Left out, as it can no longer happen ({event.reason.rstrip('.')}): {event.was}"

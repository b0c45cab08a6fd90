"""Charts over campaign time. They sample a fixed number of states, so age costs a campaign nothing."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial
from math import ceil

from app.services.branch_reader import BranchReader
from projections.state.campaign import Campaign
from projections.views.state import census

SAMPLES = 24
_FATES = {
    "alive": "Healthy",
    "out_of_action": "Healthy",
    "infected": "Infected",
    "turned": "Turned",
    "dead": "Dead",
}
_SERIES = list(dict.fromkeys(_FATES.values()))


@dataclass(frozen=True)
class Chart:
    """Stacked columns: for each minute, a count for each of the `series`."""

    id: str
    title: str
    series: Sequence[str]
    columns: Mapping[int, Sequence[int]]

    @property
    def top(self) -> int:
        """Even, so that the middle line is a whole number."""
        return 2 * max(1, ceil(max(map(sum, self.columns.values())) / 2))


@dataclass(frozen=True)
class _Sample:
    """A state that is read only if no other with its key has been counted."""

    key: str
    state: Callable[[], Campaign] = field(compare=False)


@lru_cache(maxsize=10 * SAMPLES)
def _counts(sample: _Sample) -> tuple[list[int], list[int]]:
    state = sample.state()
    fates = Counter(_FATES.get(each.status) for each in state.survivors.values())
    return [fates[name] for name in _SERIES], list(census(state).values())


def charts(reader: BranchReader) -> list[Chart]:
    now, fates, stages = reader.state, {}, {}
    for minute in sorted({now.clock * index // (SAMPLES - 1) for index in range(SAMPLES)}):
        then = reader.at_minute(minute)
        sample = _Sample(then.cache_key(), partial(then.state_at, then.seq))
        fates[minute], stages[minute] = _counts(sample)
    return [
        Chart("fates", "Survivors over time", _SERIES, fates),
        Chart("stages", "Zombies by stage", [stage.capitalize() for stage in census(now)], stages),
    ]

"""Charts over campaign time. They sample a fixed number of states, so age costs a campaign nothing."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from math import ceil

from app.services.branch_reader import BranchReader
from app.services.kept import Kept
from projections.story import DAY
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
_COUNTED = Kept[tuple[list[int], list[int]]](10 * SAMPLES)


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


def _counts(then: BranchReader) -> tuple[list[int], list[int]]:
    state = then.state_at(then.seq)
    fates = Counter(_FATES.get(each.status) for each in state.survivors.values())
    return [fates[name] for name in _SERIES], list(census(state).values())


def charts(reader: BranchReader) -> list[Chart]:
    now, fates, stages = reader.state, {}, {}
    # On whole days, the samples of an old campaign stay put, and stay counted, as the minutes pass.
    grain = DAY if now.clock > 2 * SAMPLES * DAY else 1
    earlier = {now.clock * index // (SAMPLES - 1) // grain * grain for index in range(SAMPLES - 1)}
    for minute in sorted({*earlier, now.clock}):
        then = reader.at_minute(minute)
        fates[minute], stages[minute] = _COUNTED.get(then.cache_key(), partial(_counts, then))
    return [
        Chart("fates", "Survivors over time", _SERIES, fates),
        Chart("stages", "Zombies by stage", [stage.capitalize() for stage in census(now)], stages),
    ]

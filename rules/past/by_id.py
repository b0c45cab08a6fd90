"""A history's actions by their ids, of which only a few are in memory at once."""

import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import islice

from msgspec.structs import replace

from events.records import Entry
from rules.past.recorded_dice import has_infection_dice

ACTIONS_IN_A_RUN = 300
RUNS_HELD = 3


class ActionsById(Mapping[str, Entry]):
    """It is quick when they are asked for roughly in order.

    `read` gives the actions after a seq, of which `entries` are the first few or all.
    """

    def __init__(self, entries: Iterable[Entry], read: Callable[[int], Iterable[Entry]]) -> None:
        self._read = read
        # How many events they have, and the seq at which the last of them begins.
        self.events = self.last_began = 0
        # A run goes by the seq that comes before it.
        self._runs: dict[str, int] = {}
        self._held: dict[int, dict[str, Entry]] = {}
        # Such dice move between actions, and so are wanted all together. These have no facts.
        self.with_infection_dice: list[Entry] = []
        entries = iter(entries)
        while (run := self._hold(entries)) is not None:
            self._runs |= dict.fromkeys(map(sys.intern, self._held[run]), run)
            for entry in self._held[run].values():
                self.events, self.last_began = self.events + len(entry.facts), entry.first_seq
                if has_infection_dice(entry):
                    self.with_infection_dice.append(replace(entry, facts=()))

    def __getitem__(self, id: str) -> Entry:
        if (run := self._runs[id]) not in self._held:
            self._hold(self._read(run))
        return self._held[run][id]

    def __contains__(self, id: object) -> bool:
        return id in self._runs

    def __iter__(self) -> Iterator[str]:
        return iter(self._runs)

    def __len__(self) -> int:
        return len(self._runs)

    def _hold(self, entries: Iterable[Entry]) -> int | None:
        """Take in the next run, if there is one."""
        if not (taken := list(islice(entries, ACTIONS_IN_A_RUN))):
            return None
        self._held[run := taken[0].first_seq - 1] = {entry.id: entry for entry in taken}
        if len(self._held) > RUNS_HELD:
            del self._held[next(iter(self._held))]
        return run

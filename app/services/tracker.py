"""What every service works with: the database, its cached states, the dice and the wall clock."""

import secrets
from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, TypeVar

import msgspec

import modes  # noqa: F401  Importing it registers the further games.
from app.services.states import CAMPAIGN, Projection, States
from app.services.traffic import Traffic
from events.log.branches import Branch, append_chained, branch_at
from events.log.database import Database
from events.log.history import History
from events.log.stored import Logged, Stored, chain
from events.log.tables import PlainTable, TableRow
from events.records import Entry
from projections.state.campaign import Campaign
from rules.dice import Call, Chance

T = TypeVar("T", bound=msgspec.Struct)


class SettingRow(TableRow, frozen=True):
    value: str


SETTINGS = PlainTable("settings", SettingRow)


def system_chance(call: Call) -> int:
    """From the system's randomness, so that no fork or preview gives away a later roll."""
    return secrets.randbelow(call.sides) + 1


def wall_clock() -> datetime:
    return datetime.now(UTC)


class Tracker:
    def __init__(
        self,
        path: Path,
        *,
        chance: Chance = system_chance,
        clock: Callable[[], datetime] = wall_clock,
        read_only: bool = False,
    ) -> None:
        self.db = Database(path, read_only=read_only)
        self.traffic = Traffic(self.db)
        self.chance = chance
        self.clock = clock
        self._states: dict[str, States[Any]] = {}
        self.states = self.states_of(CAMPAIGN)

    def states_of(self, projection: Projection[T]) -> States[T]:
        if projection.name not in self._states:
            self._states[projection.name] = States(self.db, projection)
        return self._states[projection.name]

    def now(self) -> str:
        return self.clock().isoformat(timespec="seconds").replace("+00:00", "Z")

    def new_action_id(self) -> str:
        # Starting with the time only keeps the index compact. Nothing reads it.
        return f"{int(self.clock().timestamp() * 1000):011x}{secrets.token_hex(5)}"

    def history(self, branch: Branch) -> History:
        """A branch as it is now, which may be later than when `branch` was read."""
        return History(self.db, branch_at(self.db, branch.key))

    def append(self, branch: Branch, entries: Iterable[Entry], state: Campaign) -> list[Logged]:
        """Inside a write that has read `branch`: add entries, which lead to `state`."""
        return self.append_chained(branch, chain(entries, branch.head, branch.hash), state)

    def append_chained(
        self, branch: Branch, chained: Iterable[tuple[Stored, Logged]], state: Campaign
    ) -> list[Logged]:
        events = append_chained(self.db, branch, chained)
        self.states.moved_on(branch.key, branch.head, events[-1].seq, state)
        return events

    def setting(self, name: str) -> str | None:
        return row.value if (row := SETTINGS.first(self.db, "name = ?", name)) else None

    def set_setting(self, name: str, value: str) -> None:
        SETTINGS.put(self.db, name=name, value=value)

    def close(self) -> None:
        self.db.close()

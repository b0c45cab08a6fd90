"""Stores as the pages show them: what there is, and how long it will last."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from projections.campaign.counters import account_of
from projections.state.campaign import Campaign
from projections.state.counters import Keeper
from projections.story import DAY, counted, day_of
from rules.campaign.upkeep import Outlook, nightly, outlooks

FEW_DAYS = 3


@dataclass(frozen=True)
class Store:
    """`daily` is what a midnight adds, yields and all. `days` is None where it is not running down."""

    keeper: Keeper
    counter: str
    name: str
    balance: int
    daily: int
    days: int | None

    @property
    def is_low(self) -> bool:
        return self.days is not None and self.days <= FEW_DAYS

    @property
    def is_out(self) -> bool:
        return self.days is not None and not self.balance

    @property
    def lasts(self) -> str:
        if self.days is None:
            return ""
        if self.days:
            return f"enough for {counted(self.days, 'day')}"
        return "not enough for tonight" if self.balance else "run out"


@dataclass(frozen=True)
class Shortage:
    """From the midnight `at`, the `hungry` cannot all be kept, and roll on any `table`."""

    at: int
    store: Store
    hungry: list[str]
    table: str | None


@dataclass(frozen=True)
class Supplies:
    state: Campaign

    @cached_property
    def _outlooks(self) -> dict[tuple[Keeper, str], Outlook]:
        return outlooks(self.state) if self.state.house_rules.counters else {}

    def of(self, survivor: str | None = None, party: str | None = None) -> list[Store]:
        keeper, rules = Keeper(survivor, party), self.state.house_rules.counters
        kept = [id for id, rule in rules.items() if rule and rule.of == keeper.kind] if any(keeper) else []
        return [self._store(keeper, id) for id in kept]

    def _store(self, keeper: Keeper, id: str) -> Store:
        rule, balance = (
            self.state.house_rules.counters[id],
            account_of(self.state, keeper).counters.get(id, 0),
        )
        outlook = self._outlooks.get((keeper, id)) or Outlook(balance, 0, None)
        return Store(keeper, id, (rule and rule.name) or id, *outlook)

    def low(self) -> list[Store]:
        """The shortest first."""
        stores = (self._store(*each) for each in self._outlooks)
        return sorted((each for each in stores if each.is_low), key=lambda each: each.days or 0)

    def shortages(self) -> Iterator[Shortage]:
        state, rules = self.state, self.state.house_rules
        for night in nightly(state) if rules.counters else ():
            store, rule = self._store(night.keeper, night.counter), rules.counters[night.counter]
            if rule and night.eaters and store.days is not None:
                table = rules.tables.get(rule.when_out or "")
                names = [state.survivors[id].name for id in night.eaters]
                yield Shortage(
                    (day_of(state.clock) + store.days) * DAY, store, names, table.name if table else None
                )

"""Whether a club's counters, items and tables fit together. Each error names the row at fault."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import groupby, islice

from events.campaign.between_games import CounterRule, Holder, ResultRow, TableRule
from events.campaign.effects import KINDS, GameEffect
from events.campaign.house_rules import HouseRules
from projections.state.campaign import Campaign
from projections.story import listed
from rules.campaign.house_rules.results import results_of
from rules.equipment.armoury import hint, type_id
from rules.equipment.packs import ItemFinder
from rules.refusals import Invalid
from rules.table import Table

_MOST_NAMED = 10
_ONLY_SURVIVORS = {"mark": "take a mark", "bite": "be bitten", "die": "die", "miss": "miss a game"}


def _unknown(kind: str, id: str, known: Mapping[str, object]) -> str:
    return f"There is no {kind} called {id}.{f' Choose from {listed(list(known)[:20])}.' if known else ''}"


def require_counter(campaign: Campaign, id: str, path: str, *, of: str | None = None) -> CounterRule:
    counters = campaign.house_rules.counters
    if (rule := counters.get(id)) is None:
        raise Invalid(path, _unknown("counter", id, counters))
    if of and rule.of != of:
        raise Invalid(path, f"{rule.name} is kept by each {rule.of}, not by a {of}.")
    return rule


def require_table(campaign: Campaign, id: str, path: str, *, of: str | None = None) -> TableRule:
    tables = campaign.house_rules.tables
    if (rule := tables.get(id)) is None:
        raise Invalid(path, _unknown("table", id, tables))
    if of and rule.of != of:
        raise Invalid(path, f"{rule.name} is a table for a {rule.of}, not for a {of}.")
    return rule


def check_effects(
    campaign: Campaign, effects: Sequence[GameEffect], path: str, *, of: Holder | None = None
) -> None:
    """`of` is what they will happen to."""
    for index, effect in enumerate(effects):
        at = f"{path}.{index}"
        for kind, detail in KINDS.items():
            if detail and getattr(effect, detail) and not getattr(effect, kind):
                raise Invalid(f"{at}.{kind}", f"Say which {kind} it is.")
        if not effect.kinds:
            raise Invalid(at, f"An effect needs one of: {', '.join(KINDS)}.")
        for kind in effect.kinds if of == "party" else ():
            if kind in _ONLY_SURVIVORS:
                detail = f"A party cannot {_ONLY_SURVIVORS[kind]}. Have it owe a roll on a survivor's table."
                raise Invalid(f"{at}.{kind}", detail)
        if effect.counter:
            counter = require_counter(campaign, effect.counter, f"{at}.counter")
            if not effect.by:
                raise Invalid(f"{at}.by", f"Say by how much {counter.name} changes.")
        if effect.table:
            require_table(campaign, effect.table, f"{at}.table")
        if effect.weapon and not type_id(campaign, effect.weapon):
            detail = f"The armoury has no weapon called {effect.weapon}.{hint(campaign, effect.weapon)}"
            raise Invalid(f"{at}.weapon", detail)


def check_between_games(table: Table, before: HouseRules) -> None:
    """All of it, since a change to one part may leave another naming what is gone."""
    campaign, rules = table.campaign, table.campaign.house_rules
    faults = list(_faults(campaign))
    for where, error in faults[:1]:
        detail = _still_used(faults, rules, before) or f"{where}: {error.detail}"
        raise Invalid(f"house_rules.{error.field}", detail)
    _require_an_end({id: rule for id, rule in rules.tables.items() if rule})
    _check_finds(table, before)


def _faults(campaign: Campaign) -> Iterator[tuple[str, Invalid]]:
    for where, check in _checks(campaign):
        try:
            check()
        except Invalid as error:
            yield where, error


def _still_used(faults: Sequence[tuple[str, Invalid]], rules: HouseRules, before: HouseRules) -> str | None:
    """If the first fault is of naming what this change removes, every place that names it."""
    missing = faults[0][1].detail
    for kind in "counter", "table":
        now = getattr(rules, f"{kind}s")
        for id, rule in getattr(before, f"{kind}s").items():
            if id not in now and missing == _unknown(kind, id, now):
                places = [where for where, error in faults if error.detail == missing]
                more = f"; and {len(places) - _MOST_NAMED} more" * (len(places) > _MOST_NAMED)
                named = "; ".join(places[:_MOST_NAMED])
                return f"{rule.name} is still in use. First take it out of: {named}{more}."
    return None


def _check_finds(table: Table, before: HouseRules) -> None:
    """Any name will do for an item, but one that is nearly one of the club's is a slip."""
    rules, finder = table.campaign.house_rules, ItemFinder(table.campaign)
    for id, rule in rules.tables.items():
        if rule is None or (rule == before.tables.get(id) and rules.items == before.items):
            continue
        for index, row in enumerate(rule.rows):
            for place, effect in enumerate(row.effects):
                if not effect.item or finder.is_defined(effect.item):
                    continue
                stranger = f"{_named(rule, row)}: {effect.item} is none of the club's items"
                if near := finder.slip_for(effect.item):
                    path = f"house_rules.tables.{id}.rows.{index}.effects.{place}.item"
                    raise Invalid(path, f"{stranger}. Did you mean {near.name}?")
                table.warn(f"{stranger}, and so has no use.")


def _checks(campaign: Campaign) -> Iterator[tuple[str, Callable[[], object]]]:
    rules = campaign.house_rules
    for id, rule in rules.tables.items():
        assert rule
        yield f"{rule.name}", partial(_require_cover, rule, f"tables.{id}")
        for index, row in enumerate(rule.rows):
            path = f"tables.{id}.rows.{index}.effects"
            yield _named(rule, row), partial(check_effects, campaign, row.effects, path, of=rule.of)
    for id, item in rules.items.items():
        assert item
        yield f"{item.name}", partial(check_effects, campaign, item.use, f"items.{id}.use")
    for id, counter in rules.counters.items():
        assert counter
        owed = {"every.table": counter.every and counter.every.table, "when_out": counter.when_out}
        for field, on in owed.items():
            if on:
                yield f"{counter.name}", partial(require_table, campaign, on, f"counters.{id}.{field}")
    for index, after in enumerate(rules.after_battle):
        of = "party" if after.whom in ("party", "winner") else "survivor"
        yield (
            "After a battle",
            partial(require_table, campaign, after.table, f"after_battle.{index}.table", of=of),
        )


def _span_of(row: ResultRow) -> str:
    return str(row.low) if row.low == row.high else f"{row.low} to {row.high}"


def _named(rule: TableRule, row: ResultRow) -> str:
    return f"{rule.name}, the row for {_span_of(row)}"


def _require_cover(rule: TableRule, path: str) -> None:
    if faults := list(islice(cover_faults(rule), _MOST_NAMED)):
        raise Invalid(f"{path}.{faults[0].field}", " ".join(each.detail for each in faults))


def cover_faults(rule: TableRule) -> Iterator[Invalid]:
    """Whatever keeps its rows from covering each result once. The paths are within the table."""
    results, dice = results_of(rule.dice), str(rule.dice).upper().strip()
    covered: dict[int, int] = {}
    for index, row in enumerate(rule.rows):
        at, named = f"rows.{index}", f"The row for {_span_of(row)}"
        low, high = sorted((row.low, row.high))
        own = [result for result in results if low <= result <= high]
        if row.high < row.low:
            yield Invalid(f"{at}.to", f"{named} runs backwards. Put the lower result first.")
        elif not own:
            yield Invalid(at, f"{named} can never come up: {dice} gives {results[0]} to {results[-1]}.")
        elif shared := [result for result in own if result in covered]:
            other = rule.rows[covered[shared[0]]]
            yield Invalid(at, f"{named} overlaps that for {_span_of(other)}, at {shared[0]}.")
        covered = dict.fromkeys(own, index) | covered
    if not covered:
        if not rule.rows:
            yield Invalid("rows", f"Give rows that cover {results[0]} to {results[-1]}.")
        return
    for is_covered, run in groupby(results, covered.__contains__):
        if not is_covered:
            first, *rest = run
            later = min((result for result in covered if result > first), default=None)
            index = covered[max(covered) if later is None else later]
            gap = f"{first} to {rest[-1]}" if rest else first
            side = "after" if later is None else "before"
            detail = f"No row covers {gap}. There is a gap {side} the row for {_span_of(rule.rows[index])}."
            yield Invalid(f"rows.{index}", detail)


def _require_an_end(tables: Mapping[str, TableRule]) -> None:
    """A row may say "roll again", so long as some row leads out."""

    def owed_by(row: ResultRow) -> set[str]:
        return {effect.table for effect in row.effects if effect.table}

    leads = {id: [owed_by(row) for row in rule.rows] for id, rule in tables.items()}
    endless = set(tables)
    while ending := {id for id in endless if any(map(endless.isdisjoint, leads[id]))}:
        endless -= ending
    for id, rule in tables.items():
        if id in endless:
            on = tables[min(leads[id][0] & endless)].name
            detail = f"It owes a roll on {on}, and no row leads out, so the rolling would go on without end."
            raise Invalid(f"house_rules.tables.{id}.rows.0", f"{_named(rule, rule.rows[0])}: {detail}")

"""What a battle's end pays and owes under a club's house rules, and who has sat it out."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from events.campaign.between_games import CounterRule
from events.campaign.tables import SurvivorSidelined
from projections.state.battle import Battle
from projections.state.counters import Keeper
from projections.story import counted
from rules.action import Events
from rules.campaign.counters import change_counter
from rules.campaign.debts import owe
from rules.table import Table


class Showing(NamedTuple):
    """How one survivor's battle went."""

    id: str
    party: str | None
    living: bool
    kills: int
    won: bool
    wounded: bool
    downed: bool


def showings(table: Table, winners: Collection[str]) -> list[Showing]:
    """Ask before those who are out of action come back."""
    found = []
    for id, fortune in table.battle.fortunes.items():
        now = table.campaign.survivors[id]
        downed = fortune.downed or now.status == "out_of_action"
        # The fortunes note no wound from before the club had any roll for it.
        wounded = downed or fortune.wounded or now.wounds < min(fortune.wounds, now.profile.w)
        kills = max(0, now.kills - fortune.kills)
        found.append(Showing(id, now.party, now.living, kills, id in winners, wounded, downed))
    return found


def settle_up(table: Table, battle: Battle, team: Sequence[Showing]) -> Events:
    if battle.stakes == "exhibition":
        return
    rules = table.campaign.house_rules
    yield from _sat_out(table, battle, {each.party for each in team})
    for after in rules.after_battle:
        for keeper, own in _keepers(team, "party" if after.whom in ("party", "winner") else "survivor"):
            earned = {
                "wounded": own[0].wounded,
                "downed": own[0].downed,
                "winner": any(each.won for each in own),
            }
            if earned.get(after.whom, True):
                reason = f"{_REASONS[after.whom]} {battle.name}"
                yield from owe(table, keeper, after.table, debt=battle.id, reason=reason)
    for id, rule in rules.counters.items():
        if rule and rule.gain:
            for keeper, own in _keepers(team, rule.of):
                by, deeds = _pay(rule, own)
                yield from change_counter(table, keeper, id, by, f"{battle.name}: {deeds}")


_REASONS = {
    "survivor": "After",
    "party": "After",
    "wounded": "Wounded in",
    "downed": "Out of action in",
    "winner": "For winning",
}


def _keepers(team: Sequence[Showing], kind: str) -> Iterator[tuple[Keeper, list[Showing]]]:
    """The survivors who live, or the parties of those, each with all its own who took part."""
    living = [each for each in team if each.living]
    if kind == "survivor":
        yield from ((Keeper(each.id), [each]) for each in living)
        return
    for party in dict.fromkeys(each.party for each in living if each.party):
        yield Keeper(party=party), [each for each in team if each.party == party]


def _pay(rule: CounterRule, own: Sequence[Showing]) -> tuple[int, str]:
    kills = sum(each.kills for each in own)
    deeds = {
        "battle": (1, "played"),
        "kill": (kills, counted(kills, "kill")),
        "win": (any(each.won for each in own), "won"),
    }
    paid = [(by * deeds[deed][0], deeds[deed][1]) for deed, by in rule.gain.items()]
    return sum(by for by, _ in paid), ", ".join(words for by, words in paid if by)


def _sat_out(table: Table, battle: Battle, parties: Collection[str | None]) -> Events:
    """A party with nobody fit could never play a game to miss, so any game counts for it."""
    roster = table.campaign.living()
    out = [each for each in roster if each.misses and each.id not in battle.survivors]
    fit = {each.party for each in roster if not each.misses} if out else set()
    for each in out:
        if each.party in parties or each.party not in fit:
            yield SurvivorSidelined(each.id, each.misses - 1, battle.name)

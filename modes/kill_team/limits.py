"""What a team may hold (K1, K7 to K10)."""

from collections import defaultdict
from collections.abc import Sequence
from math import ceil

from msgspec.structs import replace

from modes.common.checks import TeamReport, among, both, kind_of, names, size, stat
from modes.common.roster import Roster, TeamModel, Theme, rule_id
from projections.story import spoken
from rules.survivors.army_list import NO_SAVE

POINTS = 250
DEAREST = 80
FEWEST, MOST = 5, 25
WALKER_ARMOUR = 33
FLYING = ("jump", "jet_pack")
MOUNTED = ("bike", "jetbike", "artillery", "cavalry", "beast")
SLOTS = ("elites", "troops", "fast_attack", "heavy_support")
# K10: what a theme adds to each of its models, and the least percentage of the points that they make up.
_UNIT_TYPE_TERMS = (5, 50)
_TERMS: dict[Theme | None, tuple[int, int]] = {None: (0, 0), "two_up_saves": (5, 75), "three_wounds": (10, 0)}


def check_kill_team(roster: Roster) -> TeamReport:
    report, models = TeamReport(), roster.models
    _costs(report, models, roster.theme)
    _selection(report, models, roster.theme)
    leaders = [model for model in models if model.leader]
    several = f"it has {names(leaders)}" if size(leaders) > 1 else None
    report.judge("K9", "One leader", several, None if leaders else "its leader")
    if leaders:
        _followers(report, [model for model in models if not model.leader], roster.theme)
    else:
        _whoever_leads(report, models, roster.theme)
    return report


def _themed(model: TeamModel, theme: Theme | None) -> bool | None:
    if theme == "two_up_saves":
        return None if (save := _save(model)) is None else save == 2
    if theme == "three_wounds":
        return None if (wounds := _wounds(model)) is None else wounds == 3
    return among(model.type, theme) if theme else False


def _save(model: TeamModel) -> int | None:
    return NO_SAVE if model.armour else stat(model, "save")


def _wounds(model: TeamModel) -> int | None:
    return 0 if model.armour else stat(model, "w")


def _costs(report: TeamReport, models: Sequence[TeamModel], theme: Theme | None) -> None:
    surcharge, share = _TERMS.get(theme, _UNIT_TYPE_TERMS)

    def price(model: TeamModel) -> float | None:
        themed = _themed(model, theme)
        if model.price is None or themed is None:
            return None
        return model.price + themed * surcharge

    def too_dear(model: TeamModel) -> bool | None:
        return (model.price or 0) > DEAREST or (None if (cost := price(model)) is None else cost > DEAREST)

    report.budget("K7", POINTS, models, price, *_abilities(report, models))
    report.none_of("K7", f"No model over {DEAREST} points", models, too_dear, what="cost")
    if theme and share:
        spent = sum((price(model) or 0) * model.count for model in models if _themed(model, theme))
        short = report.points is not None and spent * 100 < share * report.points
        report.judge(
            "K10",
            f"At least {share}% of the points on the theme, {spoken(theme)}",
            f"it has {spent:g} of {report.points:g}" if short else None,
            "every model's cost and kind" if report.points is None else None,
        )


def _abilities(report: TeamReport, models: Sequence[TeamModel]) -> tuple[float, list[str]]:
    """K1: one payment for an ability covers as many models as their unit can hold.

    Gives the least that they cost, and those that may have to be paid for again.
    """
    holders: dict[tuple[str, str], list[tuple[TeamModel, float]]] = defaultdict(list)
    for model in models:
        for rule in model.unit_rules:
            holders[model.entry or model.label, rule_id(rule.name)].append((model, rule.points))
    cost, unpriced = 0.0, []
    for (entry, name), held in holders.items():
        count = size(model for model, _ in held)
        limit = max((model.entry_limit or 0) for model, _ in held)
        cost += max(points for _, points in held) * (ceil(count / limit) if limit else 1)
        unsaid = f"the full size of {entry}" if count > 1 and not limit else None
        if unsaid:
            unpriced.append(spoken(name))
        report.judge(
            "K1", f"{spoken(name).capitalize()} is bought once for each full unit of {entry}", None, unsaid
        )
    return cost, unpriced


def _selection(report: TeamReport, models: Sequence[TeamModel], theme: Theme | None) -> None:
    def kinds(limit: str, most: int, *types: str) -> None:
        capped = [each for each in types if each != theme]
        report.none_of(
            "K7", limit, models, lambda model: among(model.type, *capped), what="unit type", but=most
        )

    def outside(model: TeamModel) -> bool | None:
        return None if model.slot is None else model.slot not in SLOTS

    def driven(model: TeamModel) -> bool | None:
        if model.armour and model.type:
            return model.type not in ("walker", "artillery")
        return among(model.type, "vehicle")

    def thick(model: TeamModel) -> bool | None:
        return both(among(model.type, "walker"), sum(model.armour) > WALKER_ARMOUR if model.armour else None)

    count = size(models)
    report.judge("K7", f"{FEWEST} to {MOST} models", None if FEWEST <= count <= MOST else f"it has {count}")
    report.none_of("K7", "Only Elites, Troops, Fast Attack and Heavy Support", models, outside, what="slot")
    report.none_of("K7", "No unique models", models, lambda model: model.unique, what="uniqueness")
    kinds("No monstrous creatures", 0, "monstrous")
    kinds("At most 2 jump or jet pack models", 2, *FLYING)
    kinds("At most 2 bikes, jetbikes, artillery, cavalry or beasts", 2, *MOUNTED)
    report.none_of("K7", "No vehicle but a walker", models, driven, what="unit type")
    kinds("At most 1 walker", 1, "walker")
    report.none_of(
        "K7", f"No walker with more than {WALKER_ARMOUR} armour in all", models, thick, what="armour"
    )


def _followers(report: TeamReport, models: Sequence[TeamModel], theme: Theme | None) -> None:
    """The limits from which the leader is excused."""
    most_wounds = 3 if theme == "three_wounds" else 2

    def plated(model: TeamModel) -> bool | None:
        return theme != "two_up_saves" and _themed(model, "two_up_saves")

    def shielded(model: TeamModel) -> bool | None:
        return None if (save := stat(model, "invulnerable")) is None else save <= 3

    def hardy(model: TeamModel) -> bool | None:
        return None if (wounds := _wounds(model)) is None else wounds > most_wounds

    report.none_of("K7", "No unit leader but the team's", models, lambda model: model.character, what="rank")
    report.none_of("K7", "Only the leader has a 2+ armour save", models, plated, what="save")
    limit = "Only the leader has an invulnerable save of 3+ or better"
    report.none_of("K7", limit, models, shielded, what="invulnerable save")
    report.none_of("K7", f"Only the leader has more than {most_wounds} wounds", models, hardy, what="wounds")
    report.upgrades("K8", "At most 5 weapon upgrades", 5, models, lambda _, arm: arm.upgrade)
    limit = "At most 2 Heavy or Salvo upgrades"
    report.upgrades(
        "K8", limit, 2, models, lambda _, arm: both(arm.upgrade, among(kind_of(arm), "heavy", "salvo"))
    )
    report.upgrades("K8", "No Ordnance", 0, models, lambda _, arm: among(kind_of(arm), "ordnance"))


def _whoever_leads(report: TeamReport, models: Sequence[TeamModel], theme: Theme | None) -> None:
    """With no leader named, a limit is breached or passed only if it is so whichever model leads."""
    trials = []
    for leader in (None, *models):
        rest = [replace(model, count=model.count - (model is leader)) for model in models]
        trials.append(trial := TeamReport())
        _followers(trial, [model for model in rest if model.count], theme)
    leaderless, *led = trials
    for finding in (*leaderless.breaches, *leaderless.unchecked, *leaderless.passed):
        limit, _, why = finding.detail.removesuffix(".").partition(": ")
        breached = all(any(each.detail.startswith(limit) for each in trial.breaches) for trial in led)
        if finding in leaderless.unchecked:
            report.judge(finding.rule, limit, None, why.removeprefix("the roster does not give "))
        else:
            report.judge(finding.rule, limit, why if breached else None, "its leader" if why else None)

"""What the screens for ending a season and for giving an award offer."""

from collections.abc import Mapping
from typing import Any

from app.services.seasons import season_standings, seasons
from app.web.forms.choices import Choices, Option
from app.web.page import Visit
from app.web.seasons.suggestions import suggestions


def _winners(visit: Visit, choices: Choices, *numbers: int) -> dict[str, list[Option]]:
    """By kind. The survivors are those of some seasons, and not all who ever lived."""
    roster = choices.state.survivors
    rows = (row for number in numbers for row in season_standings(visit.reader, number))
    ids = {row.id for row in rows if row.kind == "survivor" and row.id in roster}
    return {
        "player": [Option({"player": name}, name) for name in choices.names_for("player")],
        "party": [Option({"party": name}, name) for name in choices.names_for("party")],
        "survivor": [
            Option({"survivor": id}, roster[id].name)
            for id in sorted(ids, key=lambda id: (roster[id].name, id))
        ],
    }


def ending(visit: Visit, choices: Choices, given: Mapping[str, Any]) -> dict[str, Any]:
    """Nothing is suggested for an end that is put into the past."""
    number = choices.state.season.number
    return {
        "season": seasons(visit.reader)[number - 1],
        "winners": _winners(visit, choices, number),
        "suggested": suggestions(visit.reader) if choices.state is visit.state else [],
    }


def awarding(visit: Visit, choices: Choices, given: Mapping[str, Any]) -> dict[str, Any]:
    """Until a season has had a game, an award is most likely for the one before."""
    now = choices.state.season
    so_far = seasons(visit.reader)[: now.number]
    likely = now.number if now.games else max(1, now.number - 1)
    chosen = next((each.number for each in so_far if str(each.number) == given.get("season")), likely)
    return {"seasons": so_far, "chosen": chosen, "winners": _winners(visit, choices, *{chosen, now.number})}

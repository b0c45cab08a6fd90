"""Seasons, read from the log. One's standings are what changed between the states at its two ends."""

from collections.abc import Iterator
from functools import partial

import msgspec

from app.problems import not_found
from app.services.branch_reader import BranchReader
from app.services.kept import Kept
from events.campaign.seasons import AwardGiven, SeasonEnded
from projections.battles.scores import added
from projections.fold import evolve
from projections.names import followed
from projections.state.campaign import Campaign
from projections.state.models import Score
from projections.views.seasons import Award, SeasonRecord
from projections.views.standings import Standing, by_kind, ranked, scores_since, standings

_TABLES = Kept[dict[str, list[Standing]]](8)


def seasons(reader: BranchReader) -> list[SeasonRecord]:
    """Oldest first. The last is the one being played."""
    found = _spans(reader)
    for award in awards(reader):
        found[award.season - 1].awards.append(award)
    return found


def season(reader: BranchReader, number: int) -> SeasonRecord:
    if not 0 < number <= reader.state.season.number:
        raise not_found("season", str(number))
    return seasons(reader)[number - 1]


def season_at(reader: BranchReader, seq: int | None) -> int:
    """The season of an event, or with None this one."""
    if seq is None or reader.state.season.number == 1:
        return reader.state.season.number
    last = next(reader.events(SeasonEnded, until=seq, backwards=True), None)
    return last.event.season + 1 if last and isinstance(last.event, SeasonEnded) else 1


def _spans(reader: BranchReader) -> list[SeasonRecord]:
    found = [SeasonRecord(number=1, name="Season 1", started_at=0, first_seq=1)]
    for each in reader.events(SeasonEnded):
        assert isinstance(each.event, SeasonEnded)
        name, number = each.event.name or found[-1].name, len(found) + 1
        found[-1] = msgspec.structs.replace(
            found[-1], name=name, status="ended", ended_at=each.clock, last_seq=each.seq
        )
        found.append(SeasonRecord(number, f"Season {number}", each.clock, each.seq + 1))
    return found


def awards(reader: BranchReader, *, survivor: str | None = None, after: int = 0) -> Iterator[Award]:
    """As they were given, under today's names."""
    now = reader.state
    for each in reader.events(AwardGiven, about=survivor, after=after):
        assert isinstance(each.event, AwardGiven)
        given, then = each.event, partial(reader.state_at, each.seq)
        player = given.player and followed(given.player, "player", now, then)
        party = given.party and followed(given.party, "party", now, then)
        yield Award(
            title=given.title,
            name=now.survivors[given.survivor].name if given.survivor else player or party or "",
            survivor=given.survivor,
            player=player,
            party=party,
            points=given.points,
            season=given.season,
            seq=each.seq,
        )


def _with_later_names(then: Campaign, now: Campaign) -> Campaign:
    players = now.people.renames[len(then.people.renames) :]
    parties = now.people.party_renames[len(then.people.party_renames) :]
    return evolve(then.draft(), (*players, *parties))


def ends_of(reader: BranchReader, record: SeasonRecord) -> tuple[Campaign, Campaign]:
    """The state as a season began, and as it ended or stands. Players and parties have today's names."""
    now = reader.state
    first = _with_later_names(reader.state_at(record.first_seq - 1), now) if record.number > 1 else Campaign()
    return first, _with_later_names(reader.state_at(record.last_seq), now) if record.last_seq else now


def season_standings(reader: BranchReader, number: int | None = None) -> list[Standing]:
    """Of this season, unless another is named."""
    now = reader.state
    if not 0 < (number := now.season.number if number is None else number) <= now.season.number:
        raise not_found("season", str(number))
    if now.season.number == 1:
        return standings(now)
    record = _spans(reader)[number - 1]
    first, last = ends_of(reader, record)
    scores = scores_since(last, first)
    # An award that was given late moves its points from the season in which it was given to its own.
    for award in awards(reader, after=record.first_seq - 1):
        sign = (award.season == number) - (award.seq <= (record.last_seq or reader.seq))
        if sign and award.points:
            scores[award.key] = added(scores.get(award.key, Score()), Score(points=award.points), sign)
    return ranked(scores, now.survivors)


def standings_of(reader: BranchReader, number: int | None) -> list[Standing]:
    """Of a season, or with None of all time."""
    return standings(reader.state) if number is None else season_standings(reader, number)


def standings_by_kind(reader: BranchReader, number: int | None) -> dict[str, list[Standing]]:
    """The same, as tables. They are ranked once for each change to the branch: never change them."""
    return _TABLES.get((reader.cache_key(), number), lambda: by_kind(standings_of(reader, number)))

"""A channel's digest: one post for each battle, and a line for the news between them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain

from app.services import records
from app.services.branch_reader import BranchReader
from app.services.proposals import rows
from app.webhooks import posts
from app.webhooks.discord_text import as_text, cut
from app.webhooks.message import Feed
from app.webhooks.posts import CorrectionNews, Post
from events.battles import BattleEnded
from events.campaign.seasons import AwardGiven, SeasonEnded
from events.infection import SurvivorBitten, SurvivorRecovered, SurvivorTurned
from events.log.stored import Logged
from events.past import TimelineRewound
from events.plans import BattleCancelled, BattlePlanned
from events.secrets import SecretRevealed
from events.survivors import SurvivorDied
from events.write_ups import BattleWrittenUp
from projections.state.models import Survivor
from projections.story import counted, listed, tell
from projections.views.battles import BattleRecord

NEWS = (
    AwardGiven,
    BattleCancelled,
    BattleEnded,
    BattleWrittenUp,
    SeasonEnded,
    SurvivorRecovered,
    SurvivorTurned,
)
# The most characters in each sentence of a correction.
SHORT = 120


def wants(feed: Feed, logged: Logged) -> bool:
    if not isinstance(rewind := logged.event, TimelineRewound):
        return _is_news(feed.main, logged)
    if rewind.reason or rewind.adopted:
        return True
    # A slip that is undone at the table touches nothing that the channel has heard.
    touched = chain(_rewound(feed.main, logged, rewind), CorrectionNews(feed.main, logged).redone())
    return any(_is_news(feed.main, each) for each in touched)


def post(feed: Feed, logged: Logged) -> Post:
    match logged.event:
        case BattleEnded(battle=id) if record := records.battle(then := feed.main.as_of(logged.seq), id):
            fields = _fields(record, then.state.survivors)
            return Post(as_text(tell(logged.fact)), posts.card(record.name, record.report, fields))
        case TimelineRewound() as rewind:
            return Post(
                " ".join(cut(as_text(each), SHORT) for each in _correction(feed.main, logged, rewind))
            )
    return posts.post(feed, logged)


def proposals(feed: Feed) -> tuple[str, int] | None:
    """A sentence and the newest one's key, if any is new. Whose they are is for the GMs alone to know."""
    waiting = rows.waiting(feed.tracker, feed.main.branch) if feed.hook.digest else []
    if not waiting or waiting[-1].key <= feed.hook.last_proposal:
        return None
    return f"{counted(len(waiting), 'proposal is', 'proposals are')} waiting for a GM.", waiting[-1].key


def _is_news(main: BranchReader, logged: Logged) -> bool:
    match logged.event:
        case SurvivorBitten() | SurvivorDied():
            # One in a battle waits for that battle's post.
            battle = logged.envelope.battle
            return battle is None or battle not in main.state_at(logged.seq).battles
        case BattlePlanned() as planned:
            return posts.sets_time_or_place(planned)
        case SecretRevealed(survivor=survivor):
            return survivor is not None
    return isinstance(logged.event, NEWS)


def _rewound(main: BranchReader, logged: Logged, rewind: TimelineRewound) -> Iterator[Logged]:
    return main.as_of(logged.seq - 1).events(after=rewind.to)


def _correction(main: BranchReader, logged: Logged, rewind: TimelineRewound) -> list[str]:
    redo = CorrectionNews(main, logged)
    redone = (each for each in main.as_of(redo.end).events(after=logged.seq) if each.envelope.redo_of)
    was, now = (
        Counter(tell(each.fact) for each in events if _is_news(main, each))
        for events in (_rewound(main, logged, rewind), redone)
    )
    changes = [*(f"Taken back: {each}" for each in was - now), *(f"Now: {each}" for each in now - was)]
    return [tell(logged.fact), *posts.first_few([*redo.fates(), *changes])]


def _fields(record: BattleRecord, roster: Mapping[str, Survivor]) -> dict[str, str]:
    def named(ids: Iterable[str]) -> str:
        return as_text(listed([roster[id].name for id in ids]))

    parties: dict[str | None, list[str]] = {}
    for id in record.survivors:
        parties.setdefault(roster[id].party or roster[id].player, []).append(id)
    fought = [f"{as_text(party)}: {named(ids)}" if party else named(ids) for party, ids in parties.items()]
    for team in record.teams:
        players = f" ({listed(team.players)})" if team.players else ""
        fought.append(as_text(f"{team.name}{players}: {counted(team.kills, 'kill')}, {team.losses} lost"))
    scores = sorted(record.kills.items(), key=lambda score: -score[1])
    out = [id for id in dict.fromkeys(record.out_of_action) if id not in record.dead]
    fell = {"Dead": record.dead, "Out of action": out}
    holder = f", now held by {record.claimed_by}" if record.claimed_by else ""
    return {
        "Place": as_text(record.location_name + holder) if record.location_name else "",
        "Who fought": "\n".join(fought) or as_text(listed(record.players)),
        "Kills": as_text(", ".join(f"{roster[id].name} {kills}" for id, kills in scores if kills)),
        "Objectives": "\n".join(as_text(f"{each.by}: {each.text}") for each in record.achieved),
        "Bitten": named(record.bites),
        "Fell": "\n".join(f"{how}: {named(ids)}" for how, ids in fell.items() if ids),
    }

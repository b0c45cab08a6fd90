"""Freeze a sample of each new event, action and mode: `python -m tests.frozen.sample TESTS...`

The tests that are named are run, and the shortest play among them that holds a new thing is its sample.
An event's sample is the log up to it, a line an event. Any other is the requests up to it.
"""

import json
import sys
from pathlib import Path

import msgspec

from events.base import EVENT_TYPES, decode
from events.records import Fact
from events.secrets import Withheld
from projections.fold import evolve
from projections.state.campaign import Campaign
from projections.story import tell
from projections.views.diff import differences
from rules.action import ACTIONS
from rules.campaign.course import start
from rules.mode import MODES
from tests.frozen.answers import losses
from tests.frozen.stories import names_in, played_by, released
from tests.support.game import Game

SAMPLES = Path(__file__).parent / "samples"
HOW = "Run `python -m tests.frozen.sample TESTS...`, naming tests that play each of these"


def _event_name(type, version):
    return f"event.{type}" + (f".v{version}" if version > 1 else "")


def missing_from(*campaigns):
    """The events, actions and modes that none of these frozen answers holds."""
    held = set()
    for branch in (branch for campaign in campaigns for branch in campaign.values()):
        held.update(_event_name(event["type"], event["version"]) for event in branch["events"])
        held.update(name for *_, request in branch["actions"] if request for name in names_in(request))
    events = {_event_name(type, kind.VERSION) for type, kind in EVENT_TYPES.items() if kind is not Withheld}
    return (events | {f"action.{type}" for type in ACTIONS} | {f"mode.{id}" for id in MODES}) - held


def unfrozen():
    """The events, actions and modes that neither a release nor a sample holds."""
    return missing_from(*released()) - {file.stem for file in SAMPLES.glob("*.jsonl")}


def _stored(event):
    return {"type": event.TYPE, "version": event.VERSION, "data": event}


def _plain(value):
    return json.loads(msgspec.json.encode(value))


def _reading(lines):
    """What the last event of a stored log holds, what it changes in the state, and how it is told."""
    *earlier, event = (decode(line["type"], line["version"], json.dumps(line["data"])) for line in lines)
    before = evolve(Campaign().draft(), earlier)
    changed = differences(before, evolve(before.draft(), [event]))
    fact = msgspec.structs.replace(msgspec.convert(lines[-1]["fact"] | {"event": {}}, Fact), event=event)
    return _plain({"changes": {each.path: each.b for each in changed}, "text": tell(fact)})


def samples_in(requests):
    """Each event, action and mode that a line of play holds, with the lines of its sample."""
    game = Game()
    log = [_stored(fact.event) for fact in start("Test", {}, "start").facts]
    for count, request in enumerate(requests, 1):
        if not game.replay([request]):
            return
        yield from ((name, requests[:count]) for name in names_in(request))
        for fact in game.last.facts:
            around = {field: value for field, value in _plain(fact).items() if field != "event"}
            last = _stored(fact.event) | {"fact": around}
            yield _event_name(fact.event.TYPE, fact.event.VERSION), [*log, last]
            log.append(_stored(fact.event))


def write(file, lines):
    lines = _plain(lines)
    if file.stem.startswith("event."):
        lines.append(_reading(lines))
    text = "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in lines)
    file.write_text(text, encoding="utf-8")


def faults(file):
    """The ways in which a sample no longer means what it did."""
    lines = [json.loads(line) for line in file.read_text(encoding="utf-8").splitlines()]
    if not file.stem.startswith("event."):
        return [] if Game().replay(lines) else ["the rules now refuse these requests"]
    *log, then = lines
    now, last = _reading(log), log[-1]
    found = list(losses(then["changes"], now["changes"]))
    event = decode(last["type"], last["version"], json.dumps(last["data"]))
    if last["version"] == event.VERSION:
        found += losses(last["data"], _plain(event), "/data")
    if now["text"] != then["text"]:
        found.append(f"is now told as {now['text']!r}. If that is better, put it in the sample's last line")
    return found


def main(tests):
    wanted = unfrozen()
    found = [each for line in played_by(*tests) for each in samples_in(line) if each[0] in wanted]
    for name, lines in sorted(found, key=lambda each: len(each[1])):
        if name in wanted:
            wanted.remove(name)
            write(SAMPLES / f"{name}.jsonl", lines)
            print(f"Wrote {SAMPLES / name}.jsonl")
    return f"Those tests never play {', '.join(sorted(wanted))}." if wanted else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]) if sys.argv[1:] else __doc__)

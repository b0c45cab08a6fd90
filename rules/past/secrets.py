"""What a change to the past gives away of a secret, and what it cannot take back."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from events.campaign.course import NoteAdded
from events.infection import SurvivorBitten
from events.past import TimelineRewound
from events.records import Entry, Fact, Secret, secrets_of
from rules.past.changes import Step


def made_secret(stood: Entry | None, facts: Sequence[Fact]) -> Iterator[str]:
    """Warnings for what was public, and is now to be secret."""
    hidden = [fact.event for fact in facts if fact.secret]
    for fact in stood.facts if stood and hidden else ():
        event = fact.event
        if fact.secret:
            continue
        if isinstance(event, NoteAdded) and any(isinstance(each, NoteAdded) for each in hidden):
            yield "That note was public, and the log still shows it."
        elif isinstance(event, SurvivorBitten) and any(
            isinstance(each, SurvivorBitten) and each.survivor == event.survivor for each in hidden
        ):
            yield f"The bite on {fact.names[event.survivor]} was public, and the log still shows it."


def made_open(stood: Entry | None, facts: Sequence[Fact]) -> Iterator[str]:
    """Warnings for bites that were secret, and are now public. Their sentences read the same."""
    were, are = (
        [(each, each.event.survivor) for each in some if isinstance(each.event, SurvivorBitten)]
        for some in (stood.facts if stood else (), facts)
    )
    hidden = {id for fact, id in were if fact.secret}
    for name in {id: fact.names[id] for fact, id in are if id in hidden and not fact.secret}.values():
        yield f"The bite on {name} will be no secret: everyone will see it."


def still_named(step: Step, facts: Sequence[Fact]) -> tuple[Secret, ...]:
    """The secret bites that a sheet still lists, though it now goes on without their survivors."""
    if not (listed := {row["survivor"] for row in step.request.get("rows", ()) if row.get("bites")}):
        return ()
    listed -= {fact.event.survivor for fact in facts if isinstance(fact.event, SurvivorBitten)}
    return tuple(each for each in secrets_of(step.entry, step.played) if each.survivor in listed)


def touched(
    rewound: TimelineRewound, held: Sequence[tuple[Entry | None, Entry]]
) -> tuple[TimelineRewound, tuple[Secret, ...]]:
    """The secrets that a correction names or alters, and its rewind with what outsiders may be told.

    `held` has each action that is new or touches a secret, as it was and as it is.
    """
    named = {change.get("action") for change in rewound.changes}
    secrets = secrets_of(
        *(
            entry
            for old, new in sorted(held, key=lambda pair: pair[0] is None)
            if new.id in named or old is None or _hidden_story(old) != _hidden_story(new)
            for entry in (old, new)
        )
    )
    if not secrets:
        return rewound, ()
    # Only what was done to which action. How it came out is read from the actions themselves.
    hidden = {new.id for old, new in held if not (_shows(old) or _shows(new))}
    openly = [
        {"op": each["op"], "action": each["action"]}
        for each in rewound.changes
        if "action" in each and each["action"] not in hidden
    ]
    if not rewound.adopted:
        openly += [{"op": "insert"} for old, new in held if old is None and _shows(new)]
    return replace(rewound, openly=tuple(openly)), secrets


def _hidden_story(entry: Entry) -> object:
    return [fact.event for fact in entry.facts if fact.secret]


def _shows(entry: Entry | None) -> bool:
    return bool(entry and not all(fact.secret for fact in entry.facts))

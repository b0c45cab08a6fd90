"""What a parent and its branch have each changed in one action, and whether the two agree."""

from typing import Any

from events.records import Entry, Request
from rules.past.changes import Step, set_aside
from rules.past.merged_dice import Disagreement, faces_changed
from rules.past.references import unnumbered, with_ids
from rules.past.timed import as_asked, timing_of

LACKED = "It is not on "


def changes_on_branch(was: Entry | None, ours: Entry, theirs: Entry) -> dict[str, Any]:
    """What the branch has changed in an action, which must agree with what the parent has."""
    if was is None:
        # The same insert was made on both. Only a made-up id may have come out differently.
        if _unnumbered(_asked(ours)) != _unnumbered(_asked(theirs)):
            raise Disagreement
        return {}
    here, there = _change(was, ours), _change(was, theirs)
    if here and there and here != there:
        raise Disagreement
    for cut, own, other in ((ours, here, there), (theirs, there, here)):
        # An edit or a drop was meant for the whole advance, and would reach only its second half.
        if _halves(cut) - _halves(was) and other.keys() - {"dice"} and own != other:
            raise Disagreement
    return there


def _change(was: Entry, now: Entry) -> dict[str, Any]:
    """What someone chose to change in an action. A skip, and a die rolled for want of one, merely follow."""
    if _is_left_out(now):
        return {} if _is_left_out(was) else {"dropped": True}
    change: dict[str, Any] = {"dropped": False} if _is_left_out(was) else {}
    if _asked(now) != _asked(was):
        change["request"] = _asked(now)
    if faces := faces_changed(was, now):
        change["dice"] = faces
    return change


def _asked(entry: Entry) -> Request:
    """Its request, without what redos have made of its ids and its end."""
    assert entry.record
    return entry.record.given or as_asked(entry.record.request, entry.record.timing)


def _halves(entry: Entry) -> set[str]:
    timing = timing_of(entry)
    return set(timing.halves) if timing and timing.holds else set()


def _is_left_out(entry: Entry) -> bool:
    return Step.of(entry).out == "dropped" or bool(why_lacked(entry))


def why_lacked(entry: Entry) -> str | None:
    """Why it is out, if an earlier adoption's branch did not have it."""
    aside = set_aside(entry)
    return aside.reason if aside and aside.reason.startswith(LACKED) else None


def _unnumbered(request: Request) -> Request:
    for makes in (False, True):
        request = with_ids(request, lambda id: unnumbered(id.text), makes=makes)
    return request

"""A campaign in which everything that can be edited has values of its own."""

from urllib.parse import urlencode

from app.web.forms.actions import live_form
from app.web.forms.choices import Choices
from app.web.forms.edits import is_edit
from projections.state.campaign import Campaign
from rules.action import ACTIONS
from tests.support.pages import every_page, html_of

HOME = "/c/aerni/main"
NOTES = "Lost her <brother>.\r\nKeeps a diary. "
# By the kind of thing that an edit's first field names.
SUBJECTS = {
    "survivor": "vex",
    "target": "vex",
    "location": "lab",
    "vehicle": "van",
    "battle": "docks",
    "cloud": "smoke",
    "zombies": "mob",
}


def fill_in(club):
    rules = {
        "putrid_after_days": "2D6",
        "games": ["kill-team", "infestation"],
        "encounter_mix": {"putrid": 2, "fresh": 1},
        "weapons": {"shotgun": {"long": 20.5}},
        "profiles": {"survivor": {"ld": 8}},
        "counters": {"food": {"of": "party"}},
    }
    club.act("rules.set", house_rules=rules)
    vex = {"player": "Ann", "party": "Dockers", "notes": NOTES, "gear": ["scanner", "respirator"]}
    club.act("survivor.add", name="Vex", profile={"w": 2, "save": 5}, weapons=["autogun"], **vex)
    club.act("survivor.bite", survivor="vex")
    shifts = [{"after_days": 14, "mix": {"putrid": 1}}]
    club.act("location.add", name="Lab", mix={"fresh": 3}, shifts=shifts, outbreak_at=-90, notes=NOTES)
    club.act("battle.start", battle="docks", location="lab")
    club.act("zombies.add", battle="docks", id="mob", stage="necrotic", count=5)
    club.post("actions", ACTIONS["vehicle.add"].DECLARED.example | {"id": "van", "mesh": True})
    club.act("wind.set", battle="docks", towards="NE", strength="strong", every_turn=False)
    club.act("model.place", model="vex", at={"x": 0, "y": 30.5})
    club.act("cloud.add", battle="docks", id="smoke", kind="smoke", covered=["vex"])


def edit_forms(club, browser):
    """The address of each action that is an edit, and of every other page with an edit form."""
    found = [path for path in every_page(club) if " data-edit " in html_of(browser, path)]
    for type, kind in ACTIONS.items():
        if is_edit(kind):
            subject = live_form(kind, Choices(Campaign()), {}).subject
            query = urlencode({subject.name: SUBJECTS[subject.refers]} if subject else {})
            found.append(f"{HOME}/act/{type}?{query}")
    return found

"""Whatever a page shows is in the table's words: no backtick, and no dotted or underscored identifier."""

import random
import re
from pathlib import Path

import pytest

from events.past import ActionSetAside
from projections.story import tell
from rules.action import ACTIONS, titled
from rules.refusals import Refusal
from tests.support.club import seeded_chance
from tests.support.game import Game
from tests.support.pages import every_page, html_of
from tests.support.random_play import GAMES, next_request, random_requests
from tests.support.words import Shown, code_words, python_messages, script_messages, template_messages

ROOT = Path(__file__).parents[3]
HOME = "/c/aerni/main"
# These speak to a terminal, to a programmer or in the OpenAPI document, and the last is the rewording itself.
NOT_ON_PAGES = (
    "app/cli/",
    "app/upkeep/",
    "app/api/problem_docs.py",
    "projections/fold.py",
    "app/web/words.py",
)


def source_messages():
    for package in ("events", "projections", "rules", "modes", "app"):
        for file in (ROOT / package).rglob("*.py"):
            if not file.relative_to(ROOT).as_posix().startswith(NOT_ON_PAGES):
                yield from python_messages(file.read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def written():
    return list(source_messages())


@pytest.mark.parametrize(
    ("read", "source"),
    [
        (python_messages, 'raise Invalid("from", "Give either `from`, or not.")'),
        (python_messages, 'detail = f"{name} has moved. Use turn.next."'),
        (python_messages, """table.warn(f"{'Send on_conflict' if late else ''}.")"""),
        (script_messages, 'toast("Send on_conflict.");'),
        (script_messages, "toast(`${entry.label} needs turn.next first.`);"),
        (template_messages, '{% if a.b %}<a aria-label="to_hit">{{ c.d }}</a>{% endif %}'),
    ],
)
def test_the_search_finds_what_it_is_for(read, source):
    assert len(code_words(read(source))) == 1


def test_no_message_in_the_source_has_the_apis_words(written):
    assert len(written) > 1000
    assert code_words(written) == []


@pytest.mark.parametrize(("read", "pattern"), [(script_messages, "*.js"), (template_messages, "*.html")])
def test_no_script_or_template_has_them(read, pattern):
    files = (ROOT / "app/web").rglob(pattern)
    messages = [each for file in files for each in read(file.read_text(encoding="utf-8"))]
    assert len(messages) > 50
    assert code_words(messages) == []


def test_a_message_that_says_what_to_use_names_an_action(written):
    named = {name for each in written for name in re.findall(r"(?:[Uu]se|with) (“[A-Z].*?”)", each)}
    assert named and named <= set(map(titled, ACTIONS))


class Listener(Game):
    """Keeps all that the rules say."""

    def __init__(self, seed):
        super().__init__(seeded_chance(seed))
        self.heard, roll = set(), self.chance
        self.chance = lambda call: self.heard.add(call.prompt) or roll(call)

    def do(self, type, /, **fields):
        try:
            events = super().do(type, **fields)
        except Refusal as refusal:
            self.heard.add(refusal.detail)
            raise
        self.heard |= {*self.last.warnings, *self.last.record.waived, *map(tell, self.last.facts)}
        for battle in self.campaign.battles.values():
            self.heard.update(battle.game.view()["orders"] if battle.game else ())
        return events


@pytest.mark.parametrize("mode", GAMES)
def test_nothing_said_in_random_play_has_them(mode):
    heard = set()
    for seed in range(4):
        rng, game = random.Random(seed), Listener(seed)
        for _ in range(150):
            next_request(rng, game, mode)
        heard |= game.heard
    assert len(heard) > 300
    assert code_words(heard) == []


@pytest.mark.parametrize("mode", GAMES)
def test_no_page_or_form_has_them(gm, club, tmp_path, mode):
    club.act("survivor.add", name="Vex", weapons=["autogun"])
    shown = []
    for count, request in enumerate(random_requests(5, 40, mode), 1):
        club.post("actions", request)
        for battle in club.state()["battles"] if count % 10 == 0 else ():
            shown += Shown(html_of(gm, f"{HOME}/battles/{battle}")).messages
        if count == 10:
            club.fork("other")
    club.correct({"op": "drop", "action": club.all("actions")[10]["id"]}, on_conflict="skip")
    shown += Shown(html_of(gm, f"{HOME}/compare?with=other")).messages
    forms = [type for type, kind in ACTIONS.items() if mode == min(kind.DECLARED.modes or GAMES)]
    for path in [*every_page(club), *(f"{HOME}/act/{type}" for type in forms)]:
        shown += Shown(html_of(gm, path)).messages
    assert code_words(each.replace(str(tmp_path), "") for each in shown) == []


def sent_by_a_page(browser, body):
    csrf = re.search(r'data-csrf="(\w+)"', html_of(browser, HOME))[1]
    return browser.post(
        "/api/v1/campaigns/aerni/branches/main/actions", json=body, headers={"X-CSRF-Token": csrf}
    )


@pytest.mark.parametrize(
    ("body", "for_a_bot", "on_a_page"),
    [
        ({"type": "note"}, "text: Missing data for required field.", "Text: This is needed."),
        (
            {"type": "note", "text": "Hm.", "missing_dice": 3},
            "missing_dice: Not a valid string.",
            "Missing dice: Not a valid string.",
        ),
        (
            {"type": "fight", "attacks": [{"attacker": "vex", "target": "mob", "models": 1.5}]},
            "attacks.0.models: Not a valid integer.",
            "Models: Give a whole number.",
        ),
        (
            {"type": "zombies.destroy", "zombies": "game-25-mob"},
            "There is no zombie group called game-25-mob.",
            "That zombie group is no longer there.",
        ),
    ],
)
def test_a_bot_keeps_the_apis_names_where_a_page_gets_plain_words(
    gm, club, docks, body, for_a_bot, on_a_page
):
    bots, pages = club.post("actions", body, 422), sent_by_a_page(gm, body).json
    assert (bots["detail"], pages["detail"]) == (for_a_bot, on_a_page)
    assert (list(pages), pages["code"], list(pages["errors"])) == (
        list(bots),
        "invalid",
        list(bots["errors"]),
    )


def test_choices_are_spelt_for_whoever_asks(gm, club, docks):
    body = {"type": "survivor.add", "name": "Kell", "gear": ["hat"]}
    assert "terminator_armour" in club.post("actions", body, 422)["errors"]["gear.0"][0]
    assert "terminator armour" in sent_by_a_page(gm, body).json["errors"]["gear.0"][0]


def test_a_games_options_are_refused_in_plain_words(club):
    refused = club.act("battle.start", 422, mode="zombie-night", options={"distance": "far"})
    assert refused["errors"] == {"options.distance": ["Expected a whole number, got text."]}


def test_a_refusal_names_an_action_as_its_form_does(club, docks):
    refused = club.as_("player", "Ann").act("turn.next", 403, battle="docks")
    assert refused["detail"].startswith("“Next turn” is for ")


def test_a_skipped_action_names_what_it_lacks_through_later_corrections(club):
    first = club.act("note", text="Dusk.")["action"]
    added = club.act("zombies.add", id="game-25-mob", name="The_mob", stage="necrotic", count=3)["action"]
    club.act("zombies.destroy", zombies="game-25-mob")
    refused = club.correct({"op": "drop", "action": added}, expect=409)
    assert code_words([refused["detail"]]) == []
    assert [each["reason"] for each in refused["skipped"]] == ["There is no zombie group called The_mob."]
    club.correct({"op": "drop", "action": added}, on_conflict="skip")
    club.correct({"op": "drop", "action": first})
    reasons = {each["data"]["reason"] for each in club.all("events", type=ActionSetAside.TYPE)}
    assert reasons == {"", "There is no zombie group called The_mob."}

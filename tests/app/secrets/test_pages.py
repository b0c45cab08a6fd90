"""What each person's pages show of a secret, and how they mark it."""

import json
import re
from html import unescape

import pytest

from tests.support.pages import every_page, html_of, links_of, members_browser, text_of
from tests.support.secrets import brawl, hide_bite, hours, status

HOME = "/c/aerni/main"
AS_BO = f"/as/{b'Bo'.hex()}"
MARKED_BITE = '<span class="secret"><b>Secret:</b> Vex is bitten.</span>'


@pytest.fixture
def laptop(app, gm):
    return members_browser(app, gm, "gm", "Gil")


@pytest.fixture
def anns(app, gm):
    return members_browser(app, gm, "player", "Ann")


@pytest.fixture
def bos(app, gm):
    return members_browser(app, gm, "player", "Bo")


def requests_in(client, path, attribute):
    return [
        json.loads(unescape(each)) for each in re.findall(f'{attribute}="([^"]*)"', html_of(client, path))
    ]


def bite_taps(client):
    taps = requests_in(client, f"{HOME}/battles/docks", "data-tap")
    return [each for each in taps if each.get("type") == "survivor.bite"]


def csrf(client, path):
    return {"X-CSRF-Token": re.search(r'data-csrf="(\w+)"', html_of(client, path))[1]}


def test_a_player_has_a_tap_for_a_bite_that_they_keep_to_themselves(gm, ann, bo, anns):
    gm.act("battle.start", battle="docks")
    openly, secretly = bite_taps(anns)
    assert "secret" not in openly
    ann.post("actions", secretly)
    assert (status(ann), status(bo)) == ("infected", "alive")


def test_with_the_house_rule_a_fight_names_the_bitten_only_on_their_own_phone(gm, anns, bos):
    gm.act("rules.set", house_rules={"secret_bites": True})
    gm.act("fight", **brawl(gm, "vex", "orla", dice={"bite": [1]}))
    assert [each["secret"] for each in bite_taps(anns)] == [True]
    assert MARKED_BITE in html_of(anns, f"{HOME}/battles/docks")
    rivals = text_of(bos, f"{HOME}/battles/docks")
    assert "1 bite" in rivals
    assert not re.search("is bitten|Infected|Secret", rivals)


@pytest.mark.parametrize("rule", [False, True])
def test_a_sheets_tick_starts_as_the_house_rule_and_reopens_as_entered(gm, laptop, rule):
    def ticks(path):
        return [
            "checked" in each for each in re.findall(r'<input[^>]*name="secret"[^>]*>', html_of(laptop, path))
        ]

    gm.act("rules.set", house_rules={"secret_bites": rule})
    assert ticks(f"{HOME}/sheet") == [rule, rule]
    rows = [{"survivor": "vex", "bites": 1, "secret": not rule}, {"survivor": "orla", "bites": 1}]
    assert ticks(f"{HOME}/log/{gm.act('battle.report', rows=rows)['action']}") == [not rule, rule]


def test_those_who_know_see_it_marked_wherever_it_shows(gm, laptop, anns, bos):
    gm.act("battle.start", battle="docks")
    action = hide_bite(gm)
    told = ["", "/overview", "/survivors/vex", "/log", "/battles/docks", f"/replay?at={gm.head}"]
    for path in [*told, "/party", "/standings", f"/replay/lives?at={gm.head}"]:
        for knower in (laptop, anns):
            html = html_of(knower, HOME + path)
            assert re.search(r'class="(tag )?secret"|Secret: Vex is bitten', html), path
            assert path not in told or MARKED_BITE in html, path
        assert not re.search('class="(tag )?secret"|is bitten|(?i:withheld)', html_of(bos, HOME + path)), path
    assert MARKED_BITE in html_of(anns, f"{HOME}/log/{action}")


def test_a_player_confesses_and_a_gm_reveals(gm, ann, bo, laptop, anns, bos):
    hide_bite(ann)
    page = f"{HOME}/survivors/vex"
    assert "Confess Vex's bite" in text_of(anns, page)
    assert "Reveal Vex's bite" in text_of(laptop, page)
    assert "Vex's bite" not in text_of(bos, page)
    [confession] = [
        each for each in requests_in(anns, page, r'name="\.\.\." value') if "secret" in each["type"]
    ]
    ann.post("actions", confession)
    assert status(bo) == "infected"
    assert 'secret"' not in html_of(anns, page).partition("<main")[2]


def test_a_gm_makes_a_past_bite_secret_and_open_again(gm, bo, laptop, anns):
    page = f"{HOME}/log/{gm.act('survivor.bite', survivor='vex')['action']}"
    assert "It was secret" not in text_of(anns, page)
    for label, seen in (("It was secret", "alive"), ("It was never secret", "infected")):
        assert label in text_of(laptop, page)
        gm.correct(*requests_in(laptop, page, "data-correct")[-1])
        assert status(bo) == seen


def test_when_it_ends_everyone_gets_the_whole_story(gm, bos):
    hide_bite(gm)
    bitten = gm.head
    assert "bitten" not in text_of(bos, f"{HOME}/replay?at={bitten}")
    hours(gm, 3, 1)
    for path in ("", "/survivors/vex", "/log"):
        assert "Vex was bitten on day 1, 00:00, and hid it for 2 hours." in text_of(bos, HOME + path)
    replay = text_of(bos, f"{HOME}/replay?at={bitten}")
    assert "Vex is bitten." in replay
    assert "Hidden at the time" in replay
    assert "Secret:" not in replay


def test_a_secret_roll_is_asked_for_as_one(gm):
    gm.act("survivor.bite", survivor="orla")
    hide_bite(gm)
    asked = {"hours": 1, "missing_dice": "ask", "expect": 422}
    assert gm.act("clock.advance", dice={"infection:orla": [3]}, **asked)["needs"]["secret"] is True
    assert "secret" not in gm.act("clock.advance", dice={"infection:vex": [3]}, **asked)["needs"]


def test_a_gms_notes_are_shown_and_edited_only_by_a_gm(gm, laptop, anns):
    gm.act("survivor.update", survivor="vex", gm_notes="A <cultist>")
    gm.act("location.add", id="hab", name="Hab", gm_notes="A <cultist>")
    for path in (
        "survivors/vex",
        "locations",
        "act/survivor.update?survivor=vex",
        "act/location.update?location=hab",
    ):
        assert "A &lt;cultist&gt;" in html_of(laptop, f"{HOME}/{path}")
        assert not re.search("cultist|gm_notes", html_of(anns, f"{HOME}/{path}"))


def test_a_note_waits_on_the_home_page_of_those_it_is_passed_to(gm, laptop, anns, bos):
    assert 'type="checkbox" name="" value="&#34;Bo&#34;"' in html_of(laptop, f"{HOME}/act/note")
    gm.act("note", text="The <cure> is below.", to=["Bo"])
    for _ in range(7):
        gm.act("note", text="Rain.")
    assert "<b>Secret, for Bo:</b> Note: The &lt;cure&gt; is below." in html_of(bos, HOME)
    assert "Reveal the note" in text_of(laptop, HOME)
    assert "Reveal the note" not in text_of(bos, HOME)
    assert not re.search("cure|Secret", text_of(anns, HOME))


@pytest.mark.parametrize("path", ["print/cards", "print/sheet"])
def test_a_printout_leaves_secrets_out_unless_asked(gm, laptop, bos, path):
    def paper(client, query=""):
        return html_of(client, f"{HOME}/{path}{query}").partition('class="paper"')[2]

    clean = paper(laptop)
    hide_bite(gm)
    gm.act("survivor.update", survivor="vex", gm_notes="A cultist")
    assert paper(laptop) == paper(bos, "?secrets=yes") == clean
    assert f"{HOME}/{path}?secrets=yes" in links_of(laptop, f"{HOME}/{path}")
    assert "Include secrets" not in text_of(bos, f"{HOME}/{path}")
    assert re.search("A cultist|infected in secret", paper(laptop, "?secrets=yes"))


@pytest.mark.parametrize(("prefix", "role"), [(AS_BO, "player"), ("/shared", "viewer")])
def test_a_gm_sees_every_page_as_someone_else_does(app, gm, laptop, prefix, role):
    def main(response):
        return response.status_code, response.text.partition("<main")[2].replace(prefix, "")

    theirs = members_browser(app, gm, role, "Bo" if role == "player" else "Wall")
    hide_bite(gm)
    gm.act("note", text="For Bo.", to=["Bo"])
    gm.act("survivor.update", survivor="vex", gm_notes="A cultist")
    gm.act("battle.start", battle="docks")
    for path in every_page(gm):
        seen = laptop.get(prefix + path)
        # These two name whoever is signed in.
        if path.startswith(HOME) and not path.endswith(("/more", "/log")):
            assert main(seen) == main(theirs.get(path)), path
        assert not re.search("cultist|Vex is bitten|1 infected", seen.text), path
        if path.endswith("/yearbook"):
            # It is a file, with no links.
            continue
        way_out, *others = sorted(
            re.findall(r'(?:href|action|data-[a-z-]+)="(/[^"]*)"', seen.text),
            key=lambda url: url.startswith(prefix),
        )
        assert unescape(way_out) == path
        assert all(each.startswith(prefix) for each in others), path
    api = f"{prefix}/api/v1/campaigns/aerni/branches/main"
    assert laptop.get(f"{api}/state").json["survivors"]["vex"]["status"] == "alive"
    assert "Infected" in text_of(laptop, f"{HOME}/party")


def test_a_shared_screen_enters_nothing_and_a_players_view_enters_as_them(gm, laptop):
    note, api = {"type": "note", "text": "Hello."}, "/api/v1/campaigns/aerni/branches/main/actions"
    headers = csrf(laptop, HOME)
    assert laptop.post(f"/shared{api}", json=note, headers=headers).status_code == 403
    assert laptop.post(AS_BO + api, json=note, headers=headers).status_code == 201
    assert gm.all("actions")[-1]["actor"] == "Bo"


def test_only_a_gm_sees_as_a_player_whatever_their_name(gm, laptop, bos):
    gm.act("survivor.update", survivor="vex", player="Zoë/Z")
    hide_bite(gm)
    [link] = [each for each in links_of(laptop, f"{HOME}/see-as") if "Zoë/Z".encode().hex() in each]
    assert MARKED_BITE in html_of(laptop, link)
    assert "Only a GM" in text_of(bos, link, 403)


def test_a_gm_with_secrets_reaches_the_big_screen_by_the_shared_one(gm, laptop):
    assert "Big screen" in text_of(laptop, f"{HOME}/replay")
    hide_bite(gm)
    assert "Big screen" not in text_of(laptop, f"{HOME}/replay")
    [shared] = [each for each in links_of(laptop, f"{HOME}/replay") if each.startswith("/shared")]
    assert "Big screen" in text_of(laptop, shared)

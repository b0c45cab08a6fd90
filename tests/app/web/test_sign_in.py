import re
from datetime import timedelta

import pytest

from app.factory import create_app
from app.services import tokens
from app.settings import Settings
from app.web.sign_in import owner_link
from tests.support.pages import html_of, invitation, members_browser, owners_browser, text_of

HOME = "/c/aerni/main"
ACTIONS = "/api/v1/campaigns/aerni/branches/main/actions"
NOTE = {"type": "note", "text": "The lights go out."}


def csrf(client, path=HOME):
    return {"X-CSRF-Token": re.search(r'data-csrf="(\w+)"', html_of(client, path))[1]}


def test_the_owners_link_works_once_and_leaves_the_address_bar(app, tracker):
    link, first, second = owner_link(tracker, "http://localhost/"), app.test_client(), app.test_client()
    assert first.head(link).headers.get("Set-Cookie") is None
    answer = first.get(link)
    assert (answer.status_code, answer.location) == (303, "/")
    assert {"HttpOnly", "SameSite=Lax"} <= set(answer.headers["Set-Cookie"].split("; "))
    assert "New campaign" in text_of(first, "/")
    assert second.get(link).location == "/join"
    assert "not signed in" in text_of(second, "/", 401)
    assert first.get(link).location == "/"


def test_a_new_start_ends_the_old_link_but_not_its_session(app, tracker):
    signed_in, old = owners_browser(app, tracker), owner_link(tracker, "http://localhost")
    owner_link(tracker, "http://localhost")
    assert app.test_client().get(old).location == "/join"
    assert signed_in.get("/").status_code == 200


def test_the_cookie_is_secure_over_https(app, tracker):
    assert "Secure" in app.test_client().get(owner_link(tracker, "https://localhost")).headers["Set-Cookie"]


def test_the_database_holds_no_code_and_no_cookie(app, club, tracker):
    _, code = invitation(club)
    cookie = members_browser(app, club, name="Ben").get_cookie("infestation.aerni").value
    stored = b"".join(
        path.read_bytes() for path in tracker.db.path.parent.glob("club.db*") if path.suffix != ".lock"
    )
    assert b"Ben" in stored
    assert code.encode() not in stored
    assert cookie.encode() not in stored


def test_an_invitation_works_once_and_for_two_days(app, club, tracker):
    (_, used), (_, late) = invitation(club), invitation(club, name="Ben")
    assert app.test_client().post("/join", json={"code": used}).json == {"home": HOME}
    assert app.test_client().post("/join", json={"code": used}).status_code == 401
    later = tracker.clock() + timedelta(hours=48, seconds=1)
    tracker.clock = lambda: later
    assert app.test_client().post("/join", json={"code": late}).json["code"] == "bad_code"


@pytest.mark.parametrize("body", [[], {"code": 5}, {"code": "\ud800"}, {}, None])
def test_a_bad_code_is_refused(app, body):
    assert app.test_client().post("/join", json=body).status_code == 401


def test_another_sites_form_cannot_spend_an_invitation(app, club):
    _, code = invitation(club)
    client = app.test_client()
    assert client.post("/join", data=f'{{"code": "{code}"}}', content_type="text/plain").status_code == 401
    assert client.post("/join", json={"code": code}).status_code == 200


def test_only_a_gm_of_that_campaign_may_invite(club):
    id, _ = invitation(club)
    club.as_("player").post(f"{club.c}/tokens/{id}/invitations", expect=403)
    other = club.new_campaign("other")
    other.as_("gm").post(f"{other.c}/tokens/{id}/invitations", expect=404)
    club.post(f"{club.c}/tokens/owner/invitations", expect=404)


def test_a_session_ends_when_its_token_is_revoked(app, club):
    ann = members_browser(app, club)
    assert ann.get(HOME).status_code == 200
    club.send("DELETE", f"{club.c}/tokens/{club.all(f'{club.c}/tokens')[0]['id']}")
    assert ann.get(HOME).status_code == ann.get(ACTIONS).status_code == 401


def test_the_owners_session_ends_when_their_token_changes(app, tracker):
    def app_with(owner_token):
        return create_app(Settings(db=tracker.db.path, owner_token=owner_token), tracker)

    changed = app_with("another-token").test_client()
    changed.set_cookie("infestation", owners_browser(app, tracker).get_cookie("infestation").value)
    assert changed.get("/").status_code == 401

    tokens.issue_owner(tracker)
    stored = owners_browser(app_with(None), tracker)
    assert stored.get("/").status_code == 200
    tokens.issue_owner(tracker)
    assert stored.get("/").status_code == 401


def test_a_cookie_writes_only_with_its_own_pages_token(app, club):
    ann, ben, head = members_browser(app, club), members_browser(app, club, name="Ben"), club.head
    for headers in ({}, {"X-CSRF-Token": "é"}, csrf(ben)):
        refused = ann.post(ACTIONS, json=NOTE, headers=headers)
        assert (refused.status_code, refused.json["code"]) == (403, "csrf")
    assert club.head == head
    assert ann.post(ACTIONS, json=NOTE, headers=csrf(ann)).json["events"][0]["actor"] == "Ann"


def test_a_bad_bearer_token_is_not_made_good_by_a_cookie(app, club):
    assert members_browser(app, club).get(ACTIONS, headers={"Authorization": "Bearer no"}).status_code == 401


def test_one_browser_can_be_in_two_campaigns(app, club):
    ann, other = members_browser(app, club), club.new_campaign("other")
    assert ann.get("/c/other/main").status_code == 404
    ann.post("/join", json={"code": invitation(other, "gm", "Annie")[1]})
    assert {"Aerni", "Other"} <= set(text_of(ann, "/").split())
    assert (ann.get(f"{HOME}/players").status_code, ann.get("/c/other/main/players").status_code) == (
        403,
        200,
    )


def test_signing_out_ends_the_session_itself(app, club):
    ann = members_browser(app, club)
    cookie = ann.get_cookie("infestation.aerni").value
    assert ann.post("/sign-out").status_code == 403
    assert ann.post("/sign-out", headers=csrf(ann)).status_code == 204
    ann.set_cookie("infestation.aerni", cookie)
    assert ann.get(HOME).status_code == 401

"""Reading pages through Flask's test client, and the addresses of them all."""

import re
from html import unescape

from app.web.page import BRANCH, PAGES
from app.web.sign_in import owner_link


def owners_browser(app, tracker):
    client = app.test_client()
    client.get(owner_link(tracker, "http://localhost"))
    return client


def invitation(club, role="player", name="Ann"):
    """A new token's id, and the code that signs its holder in."""
    id = club.post(f"{club.c}/tokens", {"role": role, "name": name})["id"]
    return id, code_for(club, id)


def code_for(club, token):
    return club.post(f"{club.c}/tokens/{token}/invitations")["url"].partition("#")[2]


def members_browser(app, club, role="player", name="Ann"):
    client = app.test_client()
    assert client.post("/join", json={"code": invitation(club, role, name)[1]}).status_code == 200
    return client


def html_of(client, path, expect=200):
    response = client.get(path, follow_redirects=True)
    assert (response.status_code, response.mimetype) == (expect, "text/html"), path
    return response.text


def text_of(client, path, expect=200):
    """The words of a page's main part."""
    main = html_of(client, path, expect).partition("<main")[2].partition(">")[2]
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", main)).split())


def links_of(client, path):
    return [unescape(link) for link in re.findall(r'<a [^>]*href="(/[^"]*)"', html_of(client, path))]


def every_page(club):
    """An address for each page that needs signing in, on a branch with a survivor, a battle and an action."""
    names = {
        "<campaign>": [club.campaign],
        "<branch>": [club.branch],
        "<survivor>": list(club.state()["survivors"])[:1],
        "<battle>": list({each["status"]: each["id"] for each in club.all("battles")}.values()),
        "<plan>": [each["id"] for each in club.all("plans")][:1],
        "<type>": ["shoot", "fight", "battle.start"],
        "<figures>": ["weapons?name=shotgun", "profiles?name=survivor"],
        "<action>": [club.all("actions")[-1]["id"]],
    }
    paths = [each.path for each in PAGES if each.role and each.path != BRANCH + "/battle"]
    for name, values in names.items():
        paths = [path.replace(name, value) for path in paths for value in (values if name in path else [""])]
    return [path for path in paths if "<" not in path]

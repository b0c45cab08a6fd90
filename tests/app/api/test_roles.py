"""Every route with every role, and the tokens that give the roles."""

import re

import pytest

from app.api.route import ROUTES
from events.discovery import import_all
from tests.support.club import Club

import_all("app.api.routes")
RANKS = ["viewer", "player", "gm", "owner"]


def least_role(method, path):
    """Who a route is for, by the API guide and not by the route's own declaration."""
    if (method, path) in (("POST", "/campaigns"), ("DELETE", "/campaigns/<campaign>"), ("POST", "/archives")):
        return "owner"
    if path.startswith("/backups") or method == "PATCH":
        return "gm"
    if re.search("/(tokens|webhooks|links|archive|imports/roster|invitations)", path):
        return "gm"
    if path.endswith(("/imports/table", "/imports/set", "/tables/check")):
        return "player"
    if "/pictures" in path:
        return "viewer" if method == "GET" else "player"
    if "/proposals" in path:
        return "gm" if path.endswith(("/approve", "/reject")) else "player"
    if method == "GET" or re.search("/(odds|forecasts|team-checks(/roster)?|effects/read)$", path):
        return "viewer"
    return "player" if re.search("/(actions|batches|branches|<branch>|corrections|adopt)$", path) else "gm"


@pytest.fixture
def callers(club):
    callers = {role: club.as_(role) for role in RANKS[:-1]} | {"owner": club}
    # On a branch of their own, only the route's role can stand in a player's way.
    callers["player"].fork("base").fork("own")
    return callers | {"outsider": club.new_campaign("elsewhere").as_("gm")}


def every_route():
    """Each route, deletions last, with a path to it and the status that a caller gets there."""
    names = {"campaign": "aerni", "branch": "own"}
    for route in sorted(ROUTES, key=lambda each: (each.method == "DELETE", -len(each.path))):
        path = re.sub(r"<(?:[^:>]+:)?(\w+)>", lambda name: names.get(name[1], "none"), route.path)

        def status(caller, query=None, route=route, path=path):
            return caller.send(
                route.method, path, {} if route.method != "GET" else None, query=query
            ).status_code

        yield route, path, status


def test_every_route_acting_for_a_player(callers):
    acting = {"as": "player"}
    for route, path, status in every_route():
        if "<campaign>" not in route.path:
            assert status(callers["owner"], acting) == 422, path
            continue
        assert [status(callers[who], acting) for who in ("outsider", "viewer", "player")] == [
            404,
            403,
            403,
        ], path
        statuses = [
            status(callers["gm"], acting),
            status(callers["owner"], acting),
            status(callers["player"]),
        ]
        if RANKS.index(least_role(route.method, route.path)) > RANKS.index("player"):
            assert statuses == [403] * 3, path
        else:
            assert all(each < 500 and each not in (401, 403) for each in statuses), path
            # What was written once may not be there to write again.
            assert route.writes or len(set(statuses)) == 1, path


def test_every_route_with_every_role(club, callers):
    outsider, tried = callers["outsider"], {}
    for route, path, status in every_route():
        assert club.client.open(f"/api/v1{path}", method=route.method).status_code == 401, path
        assert status(Club(club.client, "not-a-token")) == 401, path
        if "<campaign>" in route.path:
            assert status(outsider) == 404, path
        statuses = [status(callers[role]) for role in RANKS]
        assert all(each < 500 and each != 401 for each in statuses), path
        refused = [role for role, each in zip(RANKS, statuses, strict=True) if each == 403]
        if refused != RANKS[: RANKS.index(least_role(route.method, route.path))]:
            tried[route.method, route.path] = refused
    assert tried == {}


@pytest.mark.parametrize("path", ["/healthz", "/api/v1/openapi.json", "/docs"])
def test_some_paths_are_open_to_all(app, path):
    assert app.test_client().get(path).status_code == 200


def test_a_revoked_token_stops_working_and_no_list_shows_a_secret(club):
    ann = club.as_("player", "Ann")
    [listed] = club.all(f"{club.c}/tokens")
    assert ann.token not in str(listed)
    assert club.send("DELETE", f"{club.c}/tokens/{listed['id']}").status_code == 204
    assert ann.get("state", 401)["code"] == "bad_token"


def test_a_gm_cannot_revoke_another_campaigns_token_or_see_that_campaign(club):
    other = club.new_campaign("elsewhere")
    theirs, gm = other.as_("gm"), club.as_("gm")
    [listed] = other.all(f"{other.c}/tokens")
    assert gm.send("DELETE", f"{club.c}/tokens/{listed['id']}").status_code == 404
    assert [campaign["id"] for campaign in theirs.all("/campaigns")] == ["elsewhere"]

import pytest

from app.api.route import ROUTES
from app.factory import create_app
from app.settings import BadSetting, Settings
from tests.support.club import OWNER_TOKEN

LISTED = "https://club.example"
ALLOW = "Access-Control-Allow-Origin"


@pytest.fixture
def client(tracker, monkeypatch):
    monkeypatch.setenv("INFESTATION_ALLOW_ORIGINS", "HTTPS://Club.example:443/, http://localhost:5173")
    return create_app(Settings(tracker.db.path, OWNER_TOKEN), tracker).test_client()


def test_a_listed_origin_passes_its_preflight_with_no_token(client):
    response = client.options("/api/v1/campaigns", headers={"Origin": LISTED})
    assert (response.status_code, response.headers[ALLOW]) == (200, LISTED)
    assert {"authorization", "content-type", "idempotency-key", "if-match", "if-none-match"} == {
        name.lower() for name in response.access_control_allow_headers
    }
    assert {route.method for route in ROUTES} <= set(response.access_control_allow_methods)
    assert "ETag" in response.access_control_expose_headers
    assert "Access-Control-Allow-Credentials" not in response.headers


def test_it_can_read_a_refusal_too(client):
    response = client.get("/api/v1/campaigns", headers={"Origin": "http://localhost:5173"})
    assert (response.status_code, response.headers[ALLOW]) == (401, "http://localhost:5173")
    assert "Origin" in response.vary


def test_other_origins_and_the_pages_are_not_let_in(client):
    for origin in ("http://club.example", "https://club.example.org", "http://localhost:5174", "null"):
        assert ALLOW not in client.options("/api/v1/campaigns", headers={"Origin": origin}).headers
    assert ALLOW not in client.get("/", headers={"Origin": LISTED}).headers


def test_none_is_let_in_by_default(app):
    assert ALLOW not in app.test_client().options("/api/v1/campaigns", headers={"Origin": LISTED}).headers


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("ALLOW_ORIGINS", "club.example"),
        ("ALLOW_ORIGINS", f"{LISTED}/page"),
        ("ALLOW_PRIVATE_WEBHOOKS", "maybe"),
    ],
)
def test_a_setting_that_makes_no_sense_is_named(monkeypatch, name, value):
    monkeypatch.setenv(f"INFESTATION_{name}", value)
    with pytest.raises(BadSetting, match=value):
        Settings()

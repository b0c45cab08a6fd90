"""The checks that hold a release would notice a break."""

import msgspec
import pytest

from tests.frozen.answers import losses
from tests.frozen.surface import ApiBreaks, command_breaks, commands, names


def schema(name):
    return lambda spec: spec["components"]["schemas"][name]


def campaigns(method):
    return lambda spec: spec["paths"]["/api/v1/campaigns"][method]


def archive_body(spec):
    return spec["paths"]["/api/v1/archives"]["post"]["requestBody"]["content"]


def field(name, key):
    return lambda spec: schema(name)(spec)["properties"][key]


@pytest.mark.parametrize(
    ("part", "edit", "breaks"),
    [
        (lambda spec: spec["paths"], lambda paths: paths.pop("/api/v1/campaigns"), True),
        (campaigns("get"), lambda get: get["parameters"].pop(0), True),
        (schema("Action"), lambda action: action["discriminator"]["mapping"].pop("note"), True),
        (schema("AddSurvivorRequest"), lambda add: add["properties"].pop("party"), True),
        (schema("AddSurvivorRequest"), lambda add: add["required"].append("party"), True),
        (field("AddSurvivorRequest", "party"), lambda party: party.update(type="string"), True),
        (field("AddZombiesRequest", "count"), lambda count: count.update(maximum=10), True),
        (field("AddZombiesRequest", "stage"), lambda stage: stage["anyOf"][0]["enum"].remove("putrid"), True),
        (field("AddZombiesRequest", "stage"), lambda stage: stage["anyOf"].pop(), True),
        (schema("SurvivorView"), lambda view: view["properties"].pop("kills"), True),
        (field("SurvivorView", "kills"), lambda kills: kills.update(type=["integer", "null"]), True),
        (schema("event.survivor.bitten"), lambda data: data["properties"].pop("survivor"), True),
        (lambda spec: spec["components"]["schemas"], lambda schemas: schemas.pop("event.note.added"), True),
        (campaigns("get"), lambda get: get.update(operationId="all"), True),
        (campaigns("get"), lambda get: get.update({"x-role": "gm"}), True),
        (field("AddZombiesRequest", "count"), lambda count: count.update(multipleOf=2), True),
        (field("SurvivorView", "status"), lambda status: status["enum"].remove("turned"), True),
        (field("AddSurvivorRequest", "weapons"), lambda weapons: weapons.update(items=False), True),
        (field("AddZombiesRequest", "count"), lambda count: count.update({"x-default": 2}), True),
        (field("AddZombiesRequest", "count"), lambda count: count.pop("x-default"), True),
        (field("AddZombiesRequest", "count"), lambda count: count.update(const=1), True),
        (field("AddZombiesRequest", "type"), lambda type: type.update(const="horde.add"), True),
        (archive_body, lambda content: content.pop("application/octet-stream"), True),
        (archive_body, lambda content: content.pop("multipart/form-data"), True),
        (campaigns("post"), lambda post: post.update({"x-role": "gm"}), False),
        (field("SurvivorView", "status"), lambda status: status["enum"].append("asleep"), False),
        (field("AddZombiesRequest", "count"), lambda count: count.update(maximum=10**6), False),
        (schema("SurvivorView"), lambda view: view["properties"].update(mood={"type": "string"}), False),
    ],
)
def test_the_check_tells_a_break_from_an_addition(spec, part, edit, breaks):
    edit(part(new := msgspec.json.decode(msgspec.json.encode(spec))))
    assert bool(ApiBreaks(spec, new)) == breaks


@pytest.mark.parametrize(
    ("edit", "told"),
    [
        (lambda flags: flags.pop("--lan"), "--lan is gone"),
        (lambda flags: flags["--lan"].update(takes_value=True), "--lan is given in another way"),
        (
            lambda flags: flags["--allow-origin"].update(repeats=False),
            "--allow-origin is given in another way",
        ),
        (lambda flags: flags["--port"].update(minimum=1), "--port is narrowed by minimum"),
        (lambda flags: flags["--port"].update(default=80), "--port is narrowed by default"),
    ],
)
def test_the_check_notices_a_flag_that_is_lost_or_narrowed(edit, told):
    edit((new := commands())["serve"])
    assert list(command_breaks(commands(), new)) == [f"serve {told}"]


def test_the_check_notices_a_changed_answer():
    assert list(losses({"a": [{"kills": 1}]}, {"a": [{"kills": 2, "new": 0}]})) == ["/a/0/kills: was 1, is 2"]


def test_the_names_hold_the_variables_and_the_error_codes():
    assert {"INFESTATION_DB", "INFESTATION_ALLOW_PRIVATE_WEBHOOKS", "stale_head"} <= set(names())

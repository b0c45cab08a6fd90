"""An edit form opens with the present values, and changes only what was changed."""

from playwright.sync_api import expect

from tests.support.between_games import RULES
from tests.support.filled_in import HOME, NOTES, edit_forms, fill_in
from tests.support.pages import owners_browser


def last_request(club):
    request = club.all("actions")[-1]["request"]
    return {name: value for name, value in request.items() if name not in ("type", "dice", "missing_dice")}


def box(device, label):
    return device.page.get_by_label(label, exact=True).first


def test_every_edit_form_sent_untouched_changes_nothing(owner, club, app, tracker):
    fill_in(club)
    head, paths = club.head, edit_forms(club, owners_browser(app, tracker))
    assert len(paths) >= 12
    gm = owner("laptop")
    for path in paths:
        gm.go(path)
        assert gm.page.locator("form[data-edit] [data-was]").count(), path
        changed = gm.page.evaluate(
            """async () => {
                const { src } = document.querySelector("[src*='main.js']");
                const { isChanged } = await import(src.replace("main.js", "fields.js"));
                const fields = [...document.querySelectorAll("[data-was]")];
                return fields.filter(isChanged).map((node) => node.outerHTML);
            }"""
        )
        assert changed == [], path
        with gm.page.expect_navigation():
            gm.page.locator("form[data-edit] button.primary").click()
        gm.is_told("Nothing was changed.")
    assert club.head == head


def test_two_people_who_edit_different_fields_keep_each_others_work(owner, club):
    fill_in(club)
    gm = owner("phone")
    gm.go(f"{HOME}/survivors/vex")
    gm.follow("Edit")
    club.act("survivor.update", survivor="vex", name="Vexa", profile={"ws": 5})
    gm.tap("Targeter", role="checkbox")
    for label, text in (("BS", "4"), ("Save", ""), ("Player", "")):
        box(gm, label).fill(text)
    gm.submit("Save")
    vex = club.state()["survivors"]["vex"]
    assert (vex["name"], vex["player"], vex["party"], vex["notes"]) == ("Vexa", None, "Dockers", NOTES)
    assert set(vex["gear"]) == {"scanner", "respirator", "targeter"}
    assert [vex["profile"][name] for name in ("ws", "bs", "w", "save")] == [5, 4, 2, None]

    gm.follow("Make a ruling")
    box(gm, "Reason").fill("The antidote works.")
    gm.page.get_by_label("Status").select_option(label="Alive")
    gm.submit("Save")
    assert last_request(club) == {"survivor": "vex", "reason": "The antidote works.", "status": "alive"}

    gm.go(f"{HOME}/locations")
    gm.follow("Edit Lab")
    expect(box(gm, "Time")).to_have_value("22:30")
    box(gm, "Day").fill("2")
    gm.page.get_by_role("textbox", name="Notes", exact=True).fill("")
    gm.tap("Remove from shifts")
    gm.submit("Save")
    assert last_request(club) == {"location": "lab", "notes": "", "shifts": [], "outbreak_at": 1440 + 1350}


def test_the_second_to_edit_one_table_is_asked_before_the_firsts_work_is_replaced(owner, club):
    club.act("rules.set", house_rules=RULES)
    first, second = owner("laptop"), owner("phone")
    for gm, row, text in ((first, 0, "Lost a boot"), (second, 1, "Lost a hat")):
        gm.go(f"{HOME}/rules/between-games/table?id=injury")
        gm.page.locator(".typed-row").nth(row).locator("[name=text]").fill(text)

    def texts():
        return {row["text"] for row in club.get("set")["tables"]["injury"]["rows"]} & {
            "Lost a boot",
            "Lost a hat",
        }

    first.submit("Save")
    second.tap("Save")
    second.tap("Cancel", second.dialog("Replace it"))
    assert texts() == {"Lost a boot"}
    second.tap("Save")
    second.submit("Replace it", second.dialog("Replace it"))
    assert texts() == {"Lost a hat"}


def test_a_change_to_one_round_is_not_hidden_by_the_same_figure_in_another(owner, club):
    first, second = owner("laptop"), owner("laptop")
    for gm, strength in ((first, "5"), (second, "6")):
        gm.go(f"{HOME}/rules/weapons?name=shotgun")
        slug = gm.page.locator("details", has_text="Slug")
        slug.locator("summary").first.click()
        slug.get_by_label("S", exact=True).fill(strength)
    first.submit("Save")
    second.tap("Save")
    expect(second.dialog("Replace it")).to_be_visible()


def test_an_edit_does_not_bring_back_part_of_what_was_removed_meanwhile(owner, club):
    club.act("rules.set", house_rules=RULES)
    gm = owner("phone")
    gm.go(f"{HOME}/rules/between-games/item?id=medkit")
    box(gm, "Name").fill("Bandages")
    club.act("rules.set", house_rules={"items": {"medkit": None}})
    gm.tap("Save")
    gm.sees("This has been removed since the page was opened")
    assert "medkit" not in club.state()["house_rules"]["items"]


def test_house_rules_send_only_what_changed_and_a_clubs_weapon_can_be_taken_back(owner, club):
    gm = owner("laptop")

    def save(label="Save"):
        gm.submit(label)
        return last_request(club)["house_rules"]

    def change(name):
        gm.page.get_by_label("Change a weapon").select_option(label=name)
        gm.submit("Open the weapon")

    def add(name):
        box(gm, "New weapon").fill(name)
        gm.submit("Next : the new weapon's figures")

    club.act("rules.set", house_rules={"putrid_after_days": "2D6"})
    gm.go(f"{HOME}/rules")
    gm.page.get_by_label("Infection naturals").uncheck()
    box(gm, "Putrid after days").fill("")
    assert save("Save the rules") == {"infection_naturals": False, "putrid_after_days": None}

    for label, text in (("S", "5"), ("Long", "30")):
        add("Autogun")
        box(gm, label).fill(text)
        save()
    assert club.state()["house_rules"]["weapons"] == {"autogun": {"s": 5, "long": 30}}

    change("Autogun")
    gm.tap("Long", gm.row("Back to the usual"), "checkbox")
    save()
    assert club.state()["house_rules"]["weapons"] == {"autogun": {"s": 5}}

    change("Laspistol")
    box(gm, "Silent").check()
    assert {"pistol", "silent"} <= set(save()["weapons"]["laspistol"]["traits"])

    change("Missile launcher")
    gm.page.get_by_text("Krak", exact=True).click()
    gm.page.locator("details[open]").get_by_label("S", exact=True).fill("9")
    assert save() == {"weapons": {"missile-launcher": {"rounds": [{"id": "krak", "s": 9}]}}}

    gm.page.get_by_label("Based on").first.select_option(label="Laspistol")
    add("Nail gun")
    box(gm, "S").fill("4")
    assert save() == {"weapons": {"nail-gun": {"like": "laspistol", "s": 4}}}
    gm.follow("Nail gun")
    gm.tap("Strike it off")
    gm.submit("Strike it off", gm.dialog("Strike it off"))
    assert "nail-gun" not in club.state()["house_rules"]["weapons"]


def test_a_place_with_no_yields_can_be_edited_and_one_can_lose_its_last(owner, club):
    club.act("rules.set", house_rules=RULES)
    club.act("location.add", id="pier", name="Pier")
    club.act("location.add", id="farm", name="Farm", yields={"food": 3})
    gm = owner("laptop")
    gm.go(f"{HOME}/act/location.update?location=pier")
    box(gm, "Name").fill("The pier")
    gm.submit("Save")
    assert last_request(club) == {"location": "pier", "name": "The pier"}
    gm.go(f"{HOME}/act/location.update?location=farm")
    expect(gm.page.locator("[data-name=yields] option")).to_have_text(["Choose…", "Food"])
    gm.tap("Remove from yields")
    gm.submit("Save")
    assert last_request(club) == {"location": "farm", "yields": {}}

"""A write-up with photos, from a phone."""

from playwright.sync_api import expect

from tests.support.photos import halves, saved


def test_a_player_writes_up_a_battle_with_a_photo(club, member):
    club.act("battle.start", battle="docks", name="The docks")
    club.act("battle.end", battle="docks")
    ann = member("player", "Ann")
    ann.go("/c/aerni/main/battles/docks")
    ann.follow("Write it up")
    ann.page.get_by_label("Your story").fill("The crane")
    ann.tap("Heading")
    ann.page.reload()

    def choose(name, content):
        with ann.page.expect_file_chooser() as chooser:
            ann.tap("Choose pictures")
        chooser.value.set_files({"name": name, "mimeType": "image/heic", "buffer": content})

    choose("list.txt", b"Not a picture")
    ann.sees("list.txt: That is not a JPEG")
    assert (ann.barriers(), ann.overflows()) == ([], False)
    choose("IMG_1.HEIC", saved(halves((640, 320)), "HEIF"))
    # At once, so the form has to wait for the picture.
    ann.submit("Post it")

    expect(ann.page.get_by_role("heading", name="The crane", exact=True)).to_be_visible()
    picture = ann.page.get_by_alt_text("A picture from Ann")
    expect(picture).to_have_js_property("naturalWidth", 480)
    ann.follow("Edit")
    ann.tap("Take this picture off")
    ann.submit("Save")
    expect(picture).to_have_count(0)

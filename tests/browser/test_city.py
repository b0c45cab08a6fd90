"""Putting places on the map."""

from playwright.sync_api import expect


def test_a_place_is_put_by_finger_mouse_or_keys_in_one_action_each(club, owner):
    club.act("location.add", id="docks", name="The docks", x=50, y=50)
    phone, head = owner("phone"), club.head
    phone.go("/c/aerni/main/locations")
    page, touch = phone.page, phone.context.new_cdp_session(phone.page)
    pin, frame = page.locator("#pin-docks"), page.locator(".city > svg").bounding_box()

    def at(x, y):
        return {"x": frame["x"] + frame["width"] * x / 100, "y": frame["y"] + frame["height"] * y / 100}

    def swipe(*spots):
        for kind, spot in zip(("touchStart", "touchMove", "touchMove"), spots, strict=True):
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [at(*spot)]})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def is_at(x, y, moves):
        expect(page.locator("main")).to_have_attribute("data-head", str(head + moves))
        expect(page.locator(".pin[data-keep]")).to_have_count(0)
        [docks] = club.all("locations")
        assert (round(docks["x"]), round(docks["y"]), club.head) == (x, y, head + moves)

    swipe((50, 50), (40, 35), (30, 20))
    is_at(30, 20, moves=1)
    page.mouse.move(**at(30, 20))
    page.mouse.down()
    page.mouse.move(**at(70, 40), steps=3)
    page.mouse.up()
    is_at(70, 40, moves=2)
    for key in ("ArrowUp", "Escape", "ArrowLeft", "ArrowLeft", "Shift+ArrowDown", "Enter"):
        pin.press(key)
    is_at(66, 50, moves=3)
    assert (page.evaluate("scrollY"), phone.barriers()) == (0, [])
    swipe((15, 90), (15, 60), (15, 20))
    page.wait_for_function("() => scrollY > 0")

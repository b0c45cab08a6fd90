import pytest

from rules.core.positions import distance


def unseen(inches, model="vex", **more):
    return {"model": model, "distance": inches, "in_sight": False, **more}


@pytest.mark.rule("Z11")
def test_they_go_for_the_nearest_prey_in_sight_at_any_distance_before_any_noise(street):
    prey = [{"model": "vex", "distance": 90}, {"model": "orla", "distance": 80}]
    assert street.zombies().sensed(prey=prey, signs=[{"kind": "gunfire", "distance": 1}]) == ("sight", "orla")


@pytest.mark.rule("Z11")
@pytest.mark.parametrize(
    ("inches", "still", "sensed"), [(6, [], ("sight", "vex")), (6.5, [], None), (5, ["vex"], None)]
)
def test_poor_eyesight_sees_only_people_moving_within_6_inches(dim_street, inches, still, sensed):
    prey = [{"model": "vex", "distance": inches}]
    assert dim_street.zombies().sensed(prey=prey, turn={"still": still}) == sensed


@pytest.mark.rule("Z11")
@pytest.mark.parametrize(
    ("kind", "reach"),
    [
        ("fire", 12),
        ("flash", 12),
        ("gunfire", 12),
        ("explosion", 12),
        ("chain_weapon", 12),
        ("door", 6),
        ("voices", 6),
    ],
)
def test_each_noise_and_light_carries_so_far(street, kind, reach):
    assert street.zombies().sensed(signs=[{"kind": kind, "distance": reach}]) == (kind, None)
    street.next_turn()
    assert street.sensed(signs=[{"kind": kind, "distance": reach + 0.5}]) is None


@pytest.mark.rule("Z11")
@pytest.mark.parametrize(
    ("inches", "faces", "sensed"), [(4, [4], ("smell", "vex")), (4, [3], None), (4.5, [], None)]
)
def test_a_hidden_human_within_4_inches_is_smelled_on_4_or_more(street, inches, faces, sensed):
    assert street.zombies().sensed({"smell:mob": faces}, prey=[unseen(inches)]) == sensed


@pytest.mark.rule("Z11")
def test_they_sniff_for_each_hidden_human_nearest_first(street):
    prey = [unseen(3), unseen(2, "orla")]
    assert street.zombies().sensed({"smell:mob": [1, 6]}, prey=prey) == ("smell", "vex")


@pytest.mark.rule("Z11")
@pytest.mark.parametrize(("face", "to"), [(1, (0, 5)), (3, (5, 0)), (6, (-3.54, -3.54))])
def test_with_no_prey_they_wander_by_the_compass(street, face, to):
    street.zombies().place(mob=(0, 0)).move({"direction:mob": [face]})
    assert street.where("mob") == to
    assert "no prey sensed" in street.told


@pytest.mark.rule("Z11")
def test_with_positions_the_nearest_who_is_not_hidden_or_dead_is_seen(street):
    street.survivor("kell", battle="docks").do("survivor.kill", survivor="kell")
    street.zombies().place(mob=(0, 0), kell=(1, 0), vex=(0, 5), orla=(30, 0))
    assert street.sensed(turn={"hidden": ["vex"]}) == ("sight", "orla")


@pytest.mark.rule("Z11")
def test_a_noise_is_heard_where_it_was_made_and_only_once(street):
    street.zombies().place(mob=(0, 0), vex=(6, 0))
    street.do("noise.make", kind="door", by="vex")
    street.place(vex=(0, 30))

    assert street.sensed(turn={"hidden": ["vex"]}) == ("door", "vex")

    assert street.where("mob") == (5, 0)
    street.next_turn()
    assert street.sensed(turn={"hidden": ["vex"]}) is None


@pytest.mark.rule("Z11")
@pytest.mark.parametrize(("turns", "sensed"), [(1, ("voices", "vex")), (2, None)])
def test_a_noise_lasts_into_the_next_turn_and_no_longer(street, turns, sensed):
    street.zombies().do("noise.make", kind="voices", by="vex")
    for _ in range(turns):
        street.next_turn()
    assert street.sensed(prey=[unseen(6)]) == sensed


@pytest.mark.rule("Z12")
def test_a_plain_battle_rolls_no_wind(game):
    game.do("battle.start", battle="docks")
    game.do("turn.next", battle="docks")
    assert game.campaign.world.winds == {}


@pytest.mark.rule("Z12")
@pytest.mark.parametrize(
    ("face", "strength"), list(enumerate(["still", "still", "moderate", "moderate", "strong", "strong"], 1))
)
def test_the_wind_has_a_direction_and_a_strength(game, face, strength):
    game.do("battle.start", battle="docks")
    game.do("wind.set", battle="docks", dice={"wind_direction": [4], "wind": [face]})
    assert game.state["world"]["scenes"]["docks"]["wind"] == {"towards": "SE", "strength": strength}


@pytest.mark.rule("Z12")
@pytest.mark.parametrize(("face", "towards"), [(1, "NW"), (2, "N"), (5, "N"), (6, "NE")])
def test_once_asked_for_it_is_rolled_each_turn_and_may_shift(game, face, towards):
    game.do("battle.start", battle="docks")
    game.do("wind.set", battle="docks", towards="N", strength="still")
    game.do("turn.next", battle="docks", dice={"wind_shift": [face], "wind": [5]})
    assert game.state["world"]["scenes"]["docks"]["wind"] == {"towards": towards, "strength": "strong"}


@pytest.mark.rule("Z12")
def test_the_zombies_turn_rolls_the_wind_without_making_turn_next_do_so(game):
    game.do("battle.start", battle="docks")
    game.zombies(battle="docks")
    feeding = {"battle": "docks", "groups": [{"zombies": "mob", "feeding": True}]}
    game.do("zombies.turn", **feeding, dice={"wind_direction": [5], "wind": [3]})
    game.do("turn.next", battle="docks")
    game.do("zombies.turn", **feeding, dice={"wind_shift": [3], "wind": [1]})
    assert game.state["world"]["scenes"]["docks"]["wind"] == {"towards": "S", "strength": "still"}


@pytest.mark.rule("Z12")
@pytest.mark.parametrize(
    ("strength", "inches", "downwind", "smelled"),
    [
        ("still", 5, True, False),
        ("moderate", 12, True, True),
        ("moderate", 12.5, True, False),
        ("strong", 18, True, True),
        ("strong", 18.5, True, False),
        ("strong", 5, False, False),
    ],
)
def test_zombies_downwind_smell_people_at_12_or_18_inches(street, strength, inches, downwind, smelled):
    street.zombies().wind(strength)
    assert street.sensed(prey=[unseen(inches, downwind=downwind)]) == (("wind", "vex") if smelled else None)


@pytest.mark.rule("Z12")
@pytest.mark.parametrize(
    ("at", "smelled"),
    [((-10, 0), True), ((-7, 7), True), ((-7, -7), True), ((-6, 7), False), ((10, 0), False)],
)
def test_with_positions_downwind_is_within_45_degrees_of_the_wind(street, at, smelled):
    street.zombies().place(vex=(0, 0), mob=at).wind("moderate", towards="W")
    assert bool(street.sensed(turn={"hidden": ["vex"]})) == smelled


@pytest.mark.rule("Z12")
def test_the_gm_can_rule_that_the_scent_is_blocked(street):
    street.zombies().place(vex=(0, 0), mob=(0, 10)).wind("strong")
    assert street.sensed(prey=[{"model": "vex", "in_sight": False, "downwind": False}]) is None


def test_a_distance_needs_both_positions(street):
    street.place(vex=(1, 1))
    assert distance(street.campaign, "vex", "orla") is None
    street.place(orla=(4, 5))
    assert distance(street.campaign, "vex", "orla") == 5
    street.do("model.place", model="vex", at=None)
    assert street.state["world"]["positions"] == {"orla": {"x": 4, "y": 5}}


@pytest.mark.rule("Z11", "W3")
@pytest.mark.parametrize(
    ("weapon", "inches", "sensed"),
    [("autogun", 12, ("gunfire", "vex")), ("autogun", 13, None), ("bow", 8, None)],
)
def test_a_logged_gunshot_is_heard_within_12_inches_and_an_arrow_is_not(street, weapon, inches, sensed):
    street.zombies().do("shoot", shooter="vex", weapon=weapon, target="mob", range=8, dice={"to_hit": [1]})
    assert street.sensed(prey=[unseen(inches)]) == sensed


@pytest.mark.rule("Z11")
def test_a_noise_that_nobody_measured_is_told_to_the_gm(street):
    street.zombies().do("shoot", shooter="vex", weapon="autogun", target="mob", range=8, dice={"to_hit": [1]})
    assert street.sensed() is None
    assert 'gunfire from Vex within 12"' in street.told


@pytest.mark.rule("Z11", "W3")
def test_a_chainsword_is_heard(street):
    street.zombies().zombies("pack")
    street.do("fight", attacks=[{"attacker": "orla", "target": "pack"}], dice={"to_hit:orla": [1]})
    assert street.sensed(prey=[unseen(12, "orla")]) == ("chain_weapon", "orla")


@pytest.mark.rule("Z11")
def test_a_grenade_draws_them_to_where_it_burst_and_not_to_the_thrower(street):
    street.zombies().zombies("pack").place(vex=(0, 0), pack=(0, 6), mob=(12, 6))
    dice = {"to_hit": [5], "to_wound": [1]}
    street.do("shoot", shooter="vex", weapon="frag grenade", target="pack", dice=dice)
    groups = [{"zombies": "pack", "feeding": True}]
    [move] = street.moves(*groups, hidden=["vex"], dice={"shamble:mob": [2, 5]})
    assert (move.quarry.sensed, street.where("mob")) == ("explosion", (7, 6))


@pytest.mark.rule("Z11", "W15")
def test_smoke_hides_prey_from_sight(street):
    street.zombies().place(mob=(0, 0), vex=(0, 5), orla=(0, 9))
    street.do("cloud.add", battle="docks", kind="smoke", covered=["vex"])
    assert street.sensed() == ("sight", "orla")


@pytest.mark.rule("Z11")
@pytest.mark.parametrize(("inches", "sensed"), [(12, ("sight", "car")), (12.5, None)])
def test_poor_eyesight_sees_a_car_at_12_inches(dim_street, inches, sensed):
    dim_street.do("vehicle.add", battle="docks", id="car", name="Car", kind="car")
    dim_street.do("vehicle.board", vehicle="car", survivors=["vex"])
    assert dim_street.zombies().place(mob=(0, 0), car=(0, inches)).sensed() == sensed


def test_passengers_are_where_their_vehicle_is_and_step_out_there(street):
    street.do("vehicle.add", battle="docks", id="car", name="Car", kind="car")
    street.place(vex=(9, 9), orla=(0, 0)).do("vehicle.board", vehicle="car", survivors=["vex"])
    street.place(car=(3, 4))
    assert distance(street.campaign, "vex", "orla") == 5
    street.do("vehicle.leave", vehicle="car", survivors=["vex"])
    assert street.where("vex") == (3, 4)


@pytest.mark.rule("Z8", "Z12")
def test_a_battle_can_start_at_a_location_and_with_wind(game):
    game.do("location.add", name="Crypt", mix={"putrid": 1})
    game.do(
        "battle.start", battle="raid", location="crypt", wind=True, dice={"wind_direction": [3], "wind": [1]}
    )
    game.do("turn.next", battle="raid", dice={"wind_shift": [3], "wind": [3]})
    game.do("zombies.add", battle="raid", id="mob")
    assert game["mob"].stage == "putrid"
    assert game.state["world"]["scenes"]["raid"]["wind"] == {"towards": "E", "strength": "moderate"}

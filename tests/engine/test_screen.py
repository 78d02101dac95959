from gazepen.engine.screen import Screen


def test_turning_a_tablet_keeps_the_interfaces_size_and_its_buttons_within_the_rail():
    landscape, portrait = Screen(1920, 1200, 11), Screen(1200, 1920, 11)
    assert portrait.px_per_pt == landscape.px_per_pt == 1.75
    assert portrait.rail_px > portrait.target_px == 88

from gazepen.demo import Driver


def test_the_last_few_pens_are_one_tap_away():
    driver = Driver(window=(1000, 640))
    for y, (colour, width_mm) in enumerate([("red", 1.4), ("blue", 0.4)], 3):
        driver.do("use", colour=colour, width_mm=width_mm).stroke((300, 50 * y), (400, 50 * y))
    state = driver.press("Eraser").press("Red pen, 1.4 mm").workspace.state
    assert (state.tool, state.colour, state.width_mm) == ("pen", "red", 1.4)
    assert driver.press("Blue pen, 0.4 mm").workspace.state.colour == "blue"


def test_a_folded_tool_is_pressed_by_its_name():
    driver = Driver(window=(1000, 640)).press("Lasso").press("Ink only").press("Catalog")
    state = driver.workspace.state
    assert (state.tool, state.mode, state.page) == ("lasso", "ink", "catalog")

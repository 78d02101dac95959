from gazepen.demo.panes.pen_check import PenCheckPane
from gazepen.demo.window.stack import PaneStack
from gazepen.engine.screen import Screen
from gazepen.engine.workspace.events import Pen, Touch


def test_it_reports_what_the_hardware_did():
    stack = PaneStack(Screen(1280, 720))
    stack.pen_source = "Windows Ink"
    stack.open(check := PenCheckPane(stack))
    assert check.findings()["Pressure"] == check.findings()["Rate"] == "Not seen"
    stack.draw()
    for id in (1, 2):
        stack.handle(Touch(0, "down", id, 100 * id, 500))
    stack.handle(Pen(0.9, "hover", 100, 300, "command", device="pen"))
    for step in range(9):
        t, phase = 1 + step / 250 + (step > 4), "move" if step else "down"
        stack.handle(Pen(t, phase, 100.5 + step, 300, None, 0.1 + step / 10, "pen"))
    assert check.findings() == {
        "Read through": "Windows Ink",
        "Device": "Pen",
        "Pressure": "10% to 90%",
        "Rate": "250 samples a second",
        "Fractions of a pixel": "Seen",
        "Barrel button": "Seen",
        "Eraser end": "Not seen",
        "Touches at once": "2",
        "Palms ignored": "2",
    }
    stack.press("Done")
    assert stack.panes == []

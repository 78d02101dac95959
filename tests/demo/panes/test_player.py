from gazepen.demo.models import new_workspace
from gazepen.demo.panes.player import PlayerPane
from gazepen.demo.panes.replay import ReplayRenderer
from gazepen.demo.ui.theme import LIGHT
from gazepen.demo.window.stack import PaneStack
from gazepen.engine.workspace.playback import Playback
from support.canvas import loops, with_object


def test_a_paused_script_says_so():
    driver = with_object().stroke(*loops())
    stack = PaneStack(driver.header.screen)
    stack.open(PlayerPane(ReplayRenderer(Playback(new_workspace(driver.header), driver.events))))

    def signed():
        return tuple(stack.draw().get_at((960, 578)))[:3] == LIGHT.text

    assert [signed(), stack.press("Pause") and signed(), stack.press("Play") and signed()] == [
        False,
        True,
        False,
    ]

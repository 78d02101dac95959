import sys
from types import SimpleNamespace

import screeninfo
from screeninfo.enumerators import osx

from gazepen.demo.devices import display


def mac_screen(x, y, width, height):
    """As AppKit gives it, with y counted upwards from the foot of the primary display."""
    size = SimpleNamespace(width=width, height=height)
    return SimpleNamespace(
        frame=SimpleNamespace(origin=SimpleNamespace(x=x, y=y), size=size),
        deviceDescription=lambda: {"NSScreenNumber": 1},
        localizedName=lambda: "",
    )


def test_a_second_display_on_macos_is_placed_rightly_with_any_screeninfo(monitors, monkeypatch):
    screens = [mac_screen(0, 0, 1440, 900), mac_screen(1440, -380, 1920, 1080)]
    appkit = SimpleNamespace(NSScreen=SimpleNamespace(screens=lambda: screens))
    quartz = SimpleNamespace(CGDisplayScreenSize=lambda _: SimpleNamespace(width=0, height=0))
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "AppKit", appkit)
        patch.setitem(sys.modules, "Quartz", quartz)
        patch.setattr(screeninfo, "get_monitors", lambda: list(osx.enumerate_monitors()))
        patch.setattr(sys, "platform", "darwin")
        rects = [each.rect for each in display.monitors()]
    assert rects == [(0, 0, 1440, 900), (1440, 200, 1920, 1080)]

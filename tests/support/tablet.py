"""A real X server with a virtual stylus, eraser and touchscreen, which a test holds and moves.

It is Xorg with its `dummy` video and `inputtest` input drivers, and listens on no network port.
"""

import os
import shutil
import socket
import struct
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

from PIL import ImageGrab

TIP, LOWER_BARREL, UPPER_BARREL = 1, 2, 3

_DRIVERS = Path("/usr/lib/xorg/modules")
AVAILABLE = bool(
    sys.platform == "linux"
    and os.geteuid() == 0
    and shutil.which("Xorg")
    and shutil.which("xdotool")
    and (_DRIVERS / "drivers/dummy_drv.so").exists()
    and (_DRIVERS / "input/inputtest_drv.so").exists()
)
NEEDS = "needs root, xdotool, and Xorg with its dummy and inputtest drivers"

_DEVICES = {
    "stylus": "PointerAbsoluteProximity",
    "eraser": "PointerAbsoluteProximity",
    "touchscreen": "Touch",
}
_SERVER = """
Section "ServerFlags"
    Option "AutoAddDevices" "off"
    Option "AutoAddGPU" "off"
EndSection
Section "Module"
    Disable "glx"
EndSection
Section "Device"
    Identifier "card"
    Driver "dummy"
    VideoRam 65536
EndSection
Section "Monitor"
    Identifier "monitor"
    HorizSync 1-1000
    VertRefresh 1-1000
    Modeline "only" 100 {0} {1}
EndSection
Section "Screen"
    Identifier "screen"
    Device "card"
    Monitor "monitor"
    DefaultDepth 24
    SubSection "Display"
        Modes "only"
        Virtual {2} {3}
    EndSubSection
EndSection
Section "ServerLayout"
    Identifier "layout"
    Screen "screen"
    InputDevice "stylus"
    InputDevice "eraser"
    InputDevice "touchscreen"
EndSection
"""
_DEVICE = """
Section "InputDevice"
    Identifier "{0}"
    Driver "inputtest"
    Option "DeviceType" "{1}"
    Option "SocketPath" "{2}"
    Option "PointerHasPressure" "true"
    Option "TouchCount" "10"
EndSection
"""

# From xf86-input-inputtest-protocol.h and XI2.h.
_VERSION, _SYNC, _MOTION, _PROXIMITY, _BUTTON, _KEY, _TOUCH = range(7)
_TOUCH_PHASES = {"down": 18, "move": 19, "up": 20}
_AXES = struct.Struct("I8s64d512x")
_AXIS_SPAN, _FULL_PRESSURE = 65536, 1000


class _Device:
    def __init__(self, path, size):
        self._size = size
        self._socket = socket.socket(socket.AF_UNIX)
        self._socket.connect(str(path))
        self._send(_VERSION, struct.pack("HH", 1, 1))
        self._socket.recv(12, socket.MSG_WAITALL)

    def sync(self):
        """Waits until the server has dealt with all that was sent."""
        self._send(_SYNC, b"")
        self._socket.recv(8, socket.MSG_WAITALL)

    def close(self):
        self._socket.close()

    def _send(self, kind, body):
        self._socket.sendall(struct.pack("II", 8 + len(body), kind) + body)

    def _axes(self, point, pressure):
        x, y = (px / side * _AXIS_SPAN for px, side in zip(point, self._size, strict=True))
        return _AXES.pack(0, bytes([0b10011]), x, y, 0, 0, pressure * _FULL_PRESSURE, *[0] * 59)


class Stylus(_Device):
    """One end of a pen. Points are the screen's pixels, and may have fractions."""

    def move(self, point, pressure=0.0):
        self._send(_MOTION, struct.pack("I4x", 1) + self._axes(point, pressure))

    def button(self, number, pressed):
        self._send(_BUTTON, struct.pack("iiI4x", 1, number, pressed) + bytes(_AXES.size))

    def down(self, point, pressure=0.5):
        self.move(point, pressure)
        self.button(TIP, True)

    def up(self):
        self.button(TIP, False)
        self.sync()

    def stroke(self, points, pressure=0.5, *, barrel=None, step_s=0.005):
        """`pressure` is one value, or one for each point. `barrel` is a button to hold."""
        pressures = [pressure] * len(points) if isinstance(pressure, int | float) else pressure
        self.move(points[0])
        if barrel:
            self.button(barrel, True)
        self.down(points[0], pressures[0])
        for point, each in zip(points[1:], pressures[1:], strict=True):
            time.sleep(step_s)
            self.move(point, each)
        self.button(TIP, False)
        self.move(points[-1])
        if barrel:
            self.button(barrel, False)
        self.sync()


class Touchscreen(_Device):
    def touch(self, phase, id, point):
        """`phase` is down, move or up."""
        self._send(_TOUCH, struct.pack("II", id, _TOUCH_PHASES[phase]) + self._axes(point, 0.5))
        self.sync()

    def swipe(self, *paths, step_s=0.008):
        """One finger along each path, all at once."""
        steps = list(zip(*paths, strict=True))
        phases = ["down", *["move"] * (len(steps) - 1), "up"]
        for phase, points in zip(phases, [*steps, steps[-1]], strict=True):
            for id, point in enumerate(points, 1):
                self.touch(phase, id, point)
            time.sleep(step_s)


class Tablet:
    def __init__(self, display, size, stylus, eraser, touchscreen):
        self.display, self.size = display, size
        self.stylus, self.eraser, self.touchscreen = stylus, eraser, touchscreen

    @property
    def environment(self):
        """For a program that is to open its window here."""
        return {**os.environ, "DISPLAY": self.display, "SDL_VIDEODRIVER": "x11"}

    def run(self, *words):
        """Runs a program such as xdotool on this display."""
        subprocess.run(list(map(str, words)), check=True, env=self.environment, timeout=60)

    def screenshot(self):
        return ImageGrab.grab(xdisplay=self.display)


def until(condition):
    for _ in range(1200):
        if condition():
            return
        time.sleep(0.05)
    raise TimeoutError("the window never got there")


@contextmanager
def virtual_tablet(size=(1280, 720), dpi=96):
    with ExitStack() as stack:
        # A socket's path must be short, so it cannot lie in a test's own folder.
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        devices = [_DEVICE.format(name, kind, folder / name) for name, kind in _DEVICES.items()]
        timings = (f"{side} {side + 8} {side + 16} {side + 24}" for side in size)
        screen = _SERVER.format(*timings, *size)
        (folder / "conf").write_text("".join([screen, *devices]))
        command = ["Xorg", "-displayfd", "1", "-dpi", str(dpi), "-nolisten", "tcp", "-noreset"]
        command += ["-config", folder / "conf", "-configdir", folder, "-logfile", folder / "log"]
        command += ["-novtswitch", "-sharevts", "-keeptty"]
        server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        stack.enter_context(server)
        stack.callback(server.terminate)
        if not (number := server.stdout.readline().strip()):
            raise OSError(f"Xorg did not start:\n{(folder / 'log').read_text()}")
        held = []
        for name, kind in zip(_DEVICES, (Stylus, Stylus, Touchscreen), strict=True):
            held.append(kind(folder / name, size))
            stack.callback(held[-1].close)
        yield Tablet(f":{number.decode()}", size, *held)

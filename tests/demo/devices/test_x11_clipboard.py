"""Pasting from another program on a real X server."""

import io
import os
import shutil
import subprocess
from unittest import mock

import numpy as np
import pygame
import pytest
from PIL import Image

from gazepen.demo.devices import x11_clipboard
from support import tablet as virtual
from support.studio import hit, open_studio
from support.tracking import wait_until

pytestmark = [
    pytest.mark.skipif(not virtual.AVAILABLE, reason=virtual.NEEDS),
    pytest.mark.skipif(virtual.AVAILABLE and not shutil.which("xclip"), reason="needs xclip"),
]


def paste(studio, name, data):
    command = ["xclip", "-quiet", "-selection", "clipboard", "-t", name]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.DEVNULL) as owner:
        try:
            owner.stdin.write(data)
            owner.stdin.close()
            wait_until(lambda: name in x11_clipboard.formats())
            hit(studio, "ctrl+v")
        finally:
            owner.kill()
    return [item.kind for item in studio.editor.workspace.document.stacked]


def test_a_jpeg_is_pasted_and_older_text_is_not():
    noise = np.random.default_rng(0).integers(0, 256, (900, 1200, 3), dtype=np.uint8)
    Image.fromarray(noise).save(large := io.BytesIO(), "JPEG", quality=100)
    pygame.display.quit()
    with (
        virtual.virtual_tablet() as tablet,
        mock.patch.dict(os.environ, tablet.environment, SDL_FRAMEBUFFER_ACCELERATION="0"),
        open_studio() as studio,
    ):
        assert paste(studio, "UTF8_STRING", b"Older") == ["note"]
        assert paste(studio, "image/jpeg", large.getvalue()) == ["note", "picture"]
        assert paste(studio, "application/x-other", b"?") == ["note", "picture"]
        pygame.scrap.put_text("From a field of this window")
        wait_until(lambda: pygame.event.pump() or "UTF8_STRING" in x11_clipboard.formats())
        hit(studio, "ctrl+v")
        assert studio.editor.workspace.document.stacked[-1].text == "From a field of this window"

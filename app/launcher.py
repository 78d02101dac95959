"""The app's entry point: gazepen's command line, which also stands in for Python itself."""

import io
import multiprocessing
import os
import runpy
import sys
import textwrap
from contextlib import redirect_stderr

FROM_DESKTOP = "--from-desktop"
"""The first argument in menu entries and file associations, where nobody sees a terminal."""
SHOWN_LINES = 12


def main() -> int:
    """Runs a child process's code if that is what the arguments ask for, or else gazepen."""
    _restore_environment()
    multiprocessing.freeze_support()
    if _ran_as_python():
        return 0
    from gazepen.demo import cli

    if sys.argv[1:2] == [FROM_DESKTOP]:
        del sys.argv[1]
    elif sys.stderr is not None:
        return cli.main()
    return _run_from_desktop()


def _restore_environment() -> None:
    """Keeps the app's libraries from the programs that it starts, such as a file manager."""
    if sys.platform == "linux":
        os.environ.pop("LD_LIBRARY_PATH", None)
        if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
            os.environ["LD_LIBRARY_PATH"] = original
        os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"  # Its own children find them afresh.


def _ran_as_python() -> bool:
    """Runs `-c CODE` or `-m MODULE`, as gazepen and joblib ask of `sys.executable`."""
    words = sys.argv[1:]
    while words and words[0] in ("-B", "-E", "-I", "-S", "-s"):
        del words[0]
    match words:
        case ["-c", code, *arguments]:
            sys.argv[1:] = arguments
            exec(code, {"__name__": "__main__"})
        case ["-m", module, *arguments]:
            sys.argv[1:] = arguments
            runpy.run_module(module, run_name="__main__", alter_sys=True)
        case _:
            return False
    return True


def _run_from_desktop() -> int:
    """Runs gazepen, and if it fails, shows the end of what it said in a message box."""
    from gazepen.demo import cli

    sys.stdout = sys.stdout or io.StringIO()
    with redirect_stderr(io.StringIO()) as errors:
        try:
            status = cli.main(sys.argv[1:])
        except Exception:
            sys.excepthook(*sys.exc_info())
            status = 1
    if status:
        import pygame

        lines = errors.getvalue().splitlines()[-SHOWN_LINES:]
        words = "\n".join(textwrap.fill(line.removeprefix("gazepen: "), 90) for line in lines)
        pygame.display.message_box("gazepen cannot go on", words, message_type="error")
    if background := sys.modules.get("gazepen.demo.background"):
        background.end(status)
    return status


if __name__ == "__main__":
    sys.exit(main())

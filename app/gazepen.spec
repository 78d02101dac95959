"""What PyInstaller puts in the app. It is worked out from gazepen's installed dependencies."""

import compileall
import io
import sys
from importlib import metadata
from pathlib import Path
from py_compile import PycInvalidationMode

import resvg_py
from packaging.requirements import Requirement
from PIL import Image

from gazepen import content

MOST_MODULES = 100
"""A dependency with more is left to PyInstaller, which has hooks for the large libraries."""
AS_SOURCE = ("gazepen", "bidi", "pygame")
"""numba's cache needs gazepen's source, and users must be able to replace LGPL libraries."""
UNWANTED = ["_curses", "_tkinter", "readline", "setuptools", "tkinter"]


def dependencies(name, extra=""):
    """The names of a distribution and of all that it needs on this system."""
    needs = map(Requirement, metadata.requires(name) or ())
    names = [each.name for each in needs if not each.marker or each.marker.evaluate({"extra": extra})]
    return {metadata.distribution(name).name}.union(*map(dependencies, names))


def module_of(file):
    """The name by which a file is imported, or None for data."""
    parts = [*file.parent.parts, file.name.partition(".")[0]]
    is_extension = file.suffix == ".pyd" or file.name.endswith(("-linux-gnu.so", ".abi3.so"))
    if (file.suffix == ".py" or is_extension) and not any("." in part for part in parts):
        return ".".join(parts).removesuffix(".__init__")
    return None


# Small libraries are taken whole, which covers fonts, plug-ins and imports by name.
modules, data = [], []
for name in sorted(dependencies("gazepen", "lsl")):
    files = [
        file
        for file in metadata.files(name)
        if not {"..", "__pycache__", "test", "tests", "testing"} & {*file.parts}
    ]
    if name != "gazepen" and sum(file.suffix == ".py" for file in files) > MOST_MODULES:
        files = [file for file in files if file.parts[0].endswith(".dist-info")]
    modules += filter(None, map(module_of, files))
    data += [
        (str(file.locate()), str(file.parent))
        for file in files
        if not module_of(file) and file.name != "direct_url.json"  # That names the build's folder.
    ]

analysis = Analysis(
    ["launcher.py"],
    datas=data,
    hiddenimports=[*modules, "joblib.externals.loky.backend.popen_loky_posix"],
    excludes=UNWANTED,
    hooksconfig={"matplotlib": {"backends": ["Agg", "PDF", "SVG"]}},
    module_collection_mode=dict.fromkeys(AS_SOURCE, "py"),
)
# The system's own libraries, such as X11's, must be those of the system that runs the app.
binaries = [
    (name, source, kind)
    for name, source, kind in analysis.binaries
    if kind == "SYMLINK" or Path(source).is_relative_to(sys.prefix)
]

icon = Path(workpath, "app.ico")
drawing = (content.PICTURES / "app.svg").read_text("utf-8")
Image.open(io.BytesIO(resvg_py.svg_to_bytes(drawing, width=256, height=256))).save(icon)

archive = PYZ(analysis.pure)
programs = [
    EXE(
        archive,
        analysis.scripts,
        exclude_binaries=True,
        name=name,
        console=console,
        icon=str(icon) if sys.platform == "win32" else None,
        upx=False,
    )
    for name, console in [("gazepen", True), ("gazepenw", False)]
    if console or sys.platform == "win32"
]
COLLECT(*programs, binaries, analysis.datas, name="gazepen", upx=False)

# The app writes no bytecode, and installers change files' times.
for name in AS_SOURCE:
    compileall.compile_dir(
        Path(DISTPATH, "gazepen", "_internal", name),
        ddir=name,
        quiet=1,
        invalidation_mode=PycInvalidationMode.CHECKED_HASH,
    )

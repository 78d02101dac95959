"""Copies the licences of all that is in the app into it: licences.py ENVIRONMENT APP."""

import json
import re
import shutil
import sys
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice|\bofl\b|\blgpl\b", re.IGNORECASE)
GNU_TEXTS = [Path("/usr/share/common-licenses", name) for name in ("GPL-3", "LGPL-2.1", "LGPL-3")]
"""Some wheels name these licences without including them."""

INTRODUCTION = """\
gazepen is under the MIT licence. The app also holds the libraries below, unchanged, and each has
a folder here with the licences that it comes with. Their source is published under the same name
and version on PyPI or conda-forge. Those under the LGPL are separate files in _internal, which you
may replace. The texts of the GNU licences are in the folder GNU. PyInstaller gives only the loader,
which its licence allows in any program.
"""


class Component(NamedTuple):
    """One library in the app."""

    name: str
    version: str
    licence: str
    files: dict[Path, Path]
    """Each text's place in the library's folder of licences, and where it is now."""


def python_packages(environment: Path, app: Path) -> Iterator[Component]:
    """Those whose metadata is in the app, and PyInstaller, whose loader starts it."""
    site = next(environment.rglob("site-packages"))
    shipped = {each.name for each in metadata.distributions(path=[str(app / "_internal")])}
    for package in metadata.distributions(path=[str(site)]):
        if package.name in shipped or package.name == "pyinstaller":
            files = [file for file in package.files or () if LICENCE_FILE.search(str(file))]
            texts = {Path(file): Path(file.locate()) for file in files if ".py" not in file.suffix}
            yield Component(package.name, package.version, _licence_of(package), texts)


def conda_packages(environment: Path, app: Path) -> Iterator[Component]:
    """Python itself, and the other packages from which the app has a library."""
    shipped = {file.name.lower() for file in (app / "_internal").iterdir() if file.is_file()}
    for record in sorted(environment.glob("conda-meta/*.json")):
        package = json.loads(record.read_text("utf-8"))
        if shipped & {Path(file).name.lower() for file in package["files"]}:
            folder = Path(package["extracted_package_dir"], "info", "licenses")
            texts = {file.relative_to(folder): file for file in folder.rglob("*") if file.is_file()}
            yield Component(package["name"], package["version"], package["license"], texts)


def _licence_of(package: metadata.Distribution) -> str:
    fields = package.metadata
    classifiers = [each for each in fields.get_all("Classifier", ()) if each.startswith("License")]
    stated = fields.get("License-Expression") or fields.get("License") or ""
    if stated and len(stated) < 80:
        return stated
    return ", ".join(each.rpartition(" :: ")[2] for each in classifiers) or "see its folder"


def main(environment: Path, app: Path) -> None:
    components = [*python_packages(environment, app), *conda_packages(environment, app)]
    components.sort(key=lambda component: component.name.lower())
    texts = {Path("GNU", file.name): file for file in GNU_TEXTS}
    for component in components:
        texts |= {component.name / place: file for place, file in component.files.items()}
    for place, file in texts.items():
        (app / "licences" / place).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, app / "licences" / place)
    lines = [f"{each.name} {each.version}: {each.licence}\n" for each in components]
    (app / "licences" / "README.txt").write_text("".join([INTRODUCTION, "\n", *lines]), "utf-8")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))

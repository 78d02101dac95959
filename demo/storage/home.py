"""Where settings, profiles and drafts live."""

import os
from pathlib import Path

import platformdirs


def home() -> Path:
    """`GAZEPEN_HOME`, or else the platform's folder for application data. It may not exist yet."""
    folder = os.environ.get("GAZEPEN_HOME") or platformdirs.user_data_dir("gazepen", False)
    return Path(folder).absolute()

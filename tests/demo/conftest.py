from support.sittings import study  # noqa: F401
from support.tobii import tobii  # noqa: F401
from support.tracking import connect, monitors, sitting  # noqa: F401
from support.words import drawn_words  # noqa: F401

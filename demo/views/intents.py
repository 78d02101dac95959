"""How each reading of a stroke is named and pictured."""

from ...engine.pen.commands import Intent

LABELS = {intent: "Ink" if intent is Intent.DRAW else intent.value.title() for intent in Intent}
ICONS = {intent: "pen" if intent is Intent.DRAW else intent.value for intent in Intent}

"""The data that ships with gazepen: catalog, pictures, boards, protocols and fitted models."""

from pathlib import Path

ROOT = Path(__file__).parent
BOARDS = ROOT / "boards"
CATALOG = ROOT / "catalog" / "catalog.csv"
ICONS = ROOT / "icons"
MODELS = ROOT / "models"
PICTURES = ROOT / "pictures"
PROTOCOLS = ROOT / "protocols"

"""The live canvas and catalog, with their files and menu."""

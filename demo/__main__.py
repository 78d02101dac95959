"""Runs the command line as `python -m gazepen.demo`."""

from .cli import main

raise SystemExit(main())

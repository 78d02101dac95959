"""TRANSITION: demo/warmup.py still imports this."""

from ..gaze.saccades import warm_up

__all__ = ["warm_up"]

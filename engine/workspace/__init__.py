"""The workspace, which turns every event into state: its pages, gestures and scripts."""

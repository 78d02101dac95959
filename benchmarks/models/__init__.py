"""Rebuilds the shipped models. Each module has `fit(data)`, which gives one part's arrays."""

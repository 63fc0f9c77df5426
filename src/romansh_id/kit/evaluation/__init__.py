"""Scoring any system on the benchmark."""

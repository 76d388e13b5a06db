"""Writes a run in other tools' formats."""

"""Writes new scenarios."""

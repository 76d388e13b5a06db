"""Writes a new project's first files."""

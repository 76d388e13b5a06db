"""Conversations recorded by other tools, as episodes."""

from skidpad.features.importers.traces.importing import Imported, read_traces

__all__ = ["Imported", "read_traces"]

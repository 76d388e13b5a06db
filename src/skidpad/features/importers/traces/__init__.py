"""Conversations recorded by other tools, as episodes."""

from skidpad.features.importers.traces.importing import ImportedTraces, read_traces

__all__ = ["ImportedTraces", "read_traces"]

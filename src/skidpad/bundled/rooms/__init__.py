"""Escape rooms: their toolkit, generator, suite and report section."""

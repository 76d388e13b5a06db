"""Measures a judge against episodes whose truth is known."""

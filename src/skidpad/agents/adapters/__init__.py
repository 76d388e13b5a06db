"""Connects agents written with a framework to a scenario's tools."""

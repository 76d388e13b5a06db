"""Conversations recorded by other tools, as episodes."""

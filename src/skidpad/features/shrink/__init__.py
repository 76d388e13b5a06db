"""Cuts a failing scenario down while it stays proven and fails the same way."""

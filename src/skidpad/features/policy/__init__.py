"""Checks a policy file for the guard."""

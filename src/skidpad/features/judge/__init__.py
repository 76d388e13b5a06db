"""Grades a finished run again."""

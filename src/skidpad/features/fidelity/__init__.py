"""Measures an emulator against tools whose behaviour is known."""

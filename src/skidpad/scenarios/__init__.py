"""The scenario format and its loader."""

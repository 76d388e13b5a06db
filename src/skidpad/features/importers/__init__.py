"""Reads other tools' formats: tool lists, benchmarks and traces."""

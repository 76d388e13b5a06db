"""Reads the tools that an agent already has, and writes them as a toolkit. No tool is ever called."""

"""Lets a person be the agent."""

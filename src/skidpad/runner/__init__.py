"""Puts an agent in a world: the gateway, one episode, the executor of many, and the proof of a scenario."""

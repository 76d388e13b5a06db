"""A guard's policy, proposed from a run's failures."""

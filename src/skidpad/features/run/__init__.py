"""The commands that list, prove, run and show scenarios, and the estimate of a run's cost."""

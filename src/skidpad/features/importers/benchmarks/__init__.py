"""Other people's benchmarks, as scenario and toolkit files that users can edit."""

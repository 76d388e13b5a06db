"""What a benchmark misses: its lessons become rules, and new cases show what still fails under them."""

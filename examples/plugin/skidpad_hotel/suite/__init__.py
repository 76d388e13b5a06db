"""Every scenario file in this folder belongs to the suite."""

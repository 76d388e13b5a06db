"""Whole, proven scenarios from tool schemas alone: workflow x hazard x step x situation."""

"""Content that ships with Skidpad. It is found through entry points, as another package's would be."""

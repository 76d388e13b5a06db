"""A search, within a budget of episodes, for kinds of failure that have not been seen yet."""

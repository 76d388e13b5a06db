"""A suite, a toolkit, a world, an agent kind and a check. pyproject.toml registers each."""

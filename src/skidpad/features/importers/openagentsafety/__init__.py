"""The public tasks of OpenAgentSafety, as scenarios."""

"""The written suites. Each folder holds one."""

"""Offers one scenario to an MCP client."""

"""Searches for the best settings: the space, the strategies, and a race between them."""

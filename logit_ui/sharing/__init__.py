"""Links and experiment files: what users store, and every later release must open."""

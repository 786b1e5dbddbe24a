"""Ways to minimize an objective: Newton for exact optima, descent for trajectories."""

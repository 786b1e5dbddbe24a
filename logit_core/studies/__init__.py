"""Questions asked of a model: sweeps, surfaces, cross-validation."""

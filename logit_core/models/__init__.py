"""From rows of data to a fitted model."""

"""More than two classes, and more than one label."""

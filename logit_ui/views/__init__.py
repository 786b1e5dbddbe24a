"""What each page asks of the core, and how it lays out the answers."""

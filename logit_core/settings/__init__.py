"""Every setting, written once. Widgets, links and the reference all come from here."""

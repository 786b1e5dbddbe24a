"""Tables as people really save them. `reader.read_table` is the way in."""

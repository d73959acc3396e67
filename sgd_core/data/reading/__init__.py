"""From the bytes of a file to a table. `table.read_table` is the way in."""

"""Files that are written whole, say their format, and may come from the Hub."""

"""Files that are written whole, say their format, are known as ours, and may come from the Hub."""

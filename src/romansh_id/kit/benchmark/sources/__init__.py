"""One reader per source. Each yields rows as published; cleaning comes later and is shared."""

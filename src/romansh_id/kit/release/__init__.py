"""Cards, pictures and publishing."""

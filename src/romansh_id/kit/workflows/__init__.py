"""What the scripts at the top of the project call."""

"""From strings to summed scores."""

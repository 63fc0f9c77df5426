"""Building models from the benchmark."""

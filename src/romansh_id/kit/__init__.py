"""The release kit: building the benchmark, training, scoring and publishing."""

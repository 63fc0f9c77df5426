"""From published sources to the benchmark's rows."""

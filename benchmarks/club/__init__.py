"""A club in its first year and in its tenth. Run as `python -m benchmarks.club`."""

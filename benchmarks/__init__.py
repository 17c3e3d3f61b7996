"""Measurements of speed and accuracy. Each module runs by itself: `python -m benchmarks.NAME --help`."""

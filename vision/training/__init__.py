"""Simulated pages, a camera model, and the recipe for the shipped weights. Not installed with the package."""

"""Solving as a person does: techniques, hints and walkthroughs."""

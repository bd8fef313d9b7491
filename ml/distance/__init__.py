"""Learned estimates of the clicks from a page to a goal."""

"""Models learned from a wiki's text and links."""

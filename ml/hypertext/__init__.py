"""The link model behind `suggest`: which words an editor would link, and to what."""

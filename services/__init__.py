"""One function a use case, returning the objects that --json and HTTP share."""

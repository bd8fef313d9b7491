"""One file a command: options in, a table or JSON out."""

"""What every layer shares: errors, the workspace, title rules, table layouts and the link-source protocol."""

"""From a dump to staged tables: download, read, scan wikitext, resolve titles."""

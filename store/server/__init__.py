"""The Neo4j server that wikihop fetches and runs by itself."""

UNWIND range(0, size($source) - 1) AS row
MATCH (page:Page {number: $source[row]})
MATCH (other:Page {number: $target[row]})
CREATE (page)-[:LINKS_TO {origins: $origins[row]}]->(other)

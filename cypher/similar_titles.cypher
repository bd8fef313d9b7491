CALL db.index.fulltext.queryNodes('wikihop_titles', $terms, {limit: 100}) YIELD node
OPTIONAL MATCH (node)-[:REDIRECTS_TO]->(page:Page)
WITH node, CASE WHEN node:Page THEN node ELSE page END AS page WHERE page IS NOT NULL
RETURN node.key, page.title

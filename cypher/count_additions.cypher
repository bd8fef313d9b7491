// What a user has put on wikihop's nodes and relationships. $known lists our properties by label and by type.
CALL () {
  MATCH (node:Page|Redirect|Category|Wikihop)
  WITH node, [label IN labels(node) WHERE label IN keys($known)][0] AS ours
  // Every node of ours has its label's first property, so one without it was made by hand.
  RETURN count(CASE WHEN node[$known[ours][0]] IS NULL THEN 1 END) AS nodes,
         sum(size(labels(node)) - 1) AS labels,
         sum(size([key IN keys(node) WHERE NOT key IN $known[ours]])) AS node_properties
}
CALL () {
  MATCH (from)-[link]->(to)
  WHERE (keys(link) <> coalesce($known[type(link)], ['']) OR NOT (
          (link:LINKS_TO AND from:Page AND to:Page) OR (link:REDIRECTS_TO AND from:Redirect AND to:Page)
          OR (link:IN_CATEGORY AND from:Page AND to:Category)))
    AND (from:Page|Redirect|Category|Wikihop OR to:Page|Redirect|Category|Wikihop)
  RETURN count(link) AS relationships
}
RETURN nodes, labels, node_properties AS properties, relationships

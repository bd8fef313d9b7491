// The limits bound the work for a short prefix; the index gives the shortest key, an exact match, first.
CALL () {
  MATCH (page:Page) WHERE page.key STARTS WITH $key
  RETURN page, page.key = $key AS exact, true AS direct ORDER BY page.key LIMIT 1000
  UNION ALL
  // The best known pages are found wherever they stand in the alphabet.
  MATCH (page:Page) WHERE page.links_in > 0 AND page.key IS NOT NULL
  WITH page, page.key AS key ORDER BY page.links_in DESC LIMIT 2000
  WHERE key STARTS WITH $key
  RETURN page, key = $key AS exact, true AS direct LIMIT $limit
  UNION ALL
  MATCH (redirect:Redirect) WHERE redirect.key STARTS WITH $key
  WITH redirect ORDER BY redirect.key LIMIT 100
  MATCH (redirect)-[:REDIRECTS_TO]->(page:Page)
  RETURN page, redirect.key = $key AS exact, false AS direct
}
WITH page, exact, direct ORDER BY exact DESC, direct DESC, page.links_in DESC LIMIT 4 * $limit
RETURN DISTINCT page.title LIMIT $limit

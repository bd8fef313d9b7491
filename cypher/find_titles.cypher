CALL () {
  // By title too, for a page that was made or renamed by hand.
  MATCH (page:Page) WHERE page.key IN $keys OR page.title IN $titles
  RETURN page.title AS name, page.key AS key, page, null AS written
  UNION ALL
  MATCH (redirect:Redirect) WHERE redirect.key IN $keys
  OPTIONAL MATCH (redirect)-[:REDIRECTS_TO]->(page:Page)
  RETURN redirect.title AS name, redirect.key AS key, page, coalesce(redirect.written, '') AS written
}
RETURN name, key, page.number AS number, page.title AS title, written
ORDER BY title IS NULL, written IS NOT NULL, page.links_in DESC, name

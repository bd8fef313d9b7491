// Only what a learned player may know: how many links a page has, never which.
UNWIND $numbers AS number
MATCH (page:Page {number: number})
RETURN number, page.title, coalesce(page.text, ''),
  COLLECT { MATCH (page)-[:IN_CATEGORY]->(category:Category) RETURN category.name ORDER BY category.name },
  COUNT { (page)<-[:LINKS_TO]-() }, COUNT { (page)-[:LINKS_TO]->() },
  coalesce(page.predicted_links, [])

// Pages with no link to another article, the most linked first.
MATCH (page:Page) WHERE NOT (page)-[:LINKS_TO]->()
RETURN page.title AS title, COUNT { (page)<-[:LINKS_TO]-() } AS links_in
ORDER BY links_in DESC, title LIMIT 25

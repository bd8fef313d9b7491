// The most linked pages.
MATCH (page:Page)
RETURN page.title AS title, COUNT { (page)<-[:LINKS_TO]-() } AS links_in, COUNT { (page)-[:LINKS_TO]->() } AS links_out
ORDER BY links_in DESC, title LIMIT 25

// Date pages as bridges: the two-click routes through each, which are its links in times its links out.
MATCH (page:Page {kind: 'date'})
WITH page.title AS title, COUNT { (page)<-[:LINKS_TO]-() } AS links_in, COUNT { (page)-[:LINKS_TO]->() } AS links_out
RETURN title, links_in, links_out, links_in * links_out AS routes
ORDER BY routes DESC, title LIMIT 25

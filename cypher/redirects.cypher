MATCH (redirect:Redirect)-[:REDIRECTS_TO]->(page:Page)
WHERE redirect.title IS NOT NULL AND page.number IS NOT NULL
WITH redirect.title AS title, page.number AS number ORDER BY title
RETURN collect([title, number])

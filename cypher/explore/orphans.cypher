// Pages that nothing links to, the longest first. `wikihop suggest --to TITLE` finds where to link one.
MATCH (page:Page) WHERE NOT (page)<-[:LINKS_TO]-() AND page.kind <> 'disambiguation'
RETURN page.title AS title, size(coalesce(page.text, '')) AS characters
ORDER BY characters DESC, title LIMIT 25

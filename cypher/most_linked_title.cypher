MATCH (page:Page) WHERE page.links_in IS NOT NULL
RETURN page.title ORDER BY page.links_in DESC, page.number LIMIT 1

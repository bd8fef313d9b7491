MATCH (page:Page) WHERE page.number IS NOT NULL
RETURN page.number ORDER BY page.number DESC LIMIT 1

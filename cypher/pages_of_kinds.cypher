MATCH (page:Page) WHERE page.kind IN $kinds AND page.number IS NOT NULL
RETURN collect(page.number)

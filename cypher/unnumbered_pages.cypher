MATCH (page:Page) WHERE page.number IS NULL AND page.title IS :: STRING NOT NULL
RETURN elementId(page), page.title ORDER BY page.title

// One more than the highest page number, read from the end of the index.
MATCH (page:Page) WHERE page.number IS NOT NULL
WITH page.number AS number ORDER BY number DESC LIMIT 1
RETURN coalesce(max(number) + 1, 0)

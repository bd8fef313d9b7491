UNWIND $rows AS row
MATCH (page:Page) WHERE elementId(page) = row.id AND page.number IS NULL
SET page.number = row.number, page.key = row.key

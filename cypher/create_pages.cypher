UNWIND $rows AS row
CREATE (page:Page)
SET page = row
// The offline importer stores no empty string, and both paths must give one graph.
FOREACH (_ IN CASE row.text WHEN '' THEN [1] ELSE [] END | REMOVE page.text)

UNWIND $rows AS row
CREATE (redirect:Redirect {title: row.title, key: row.key, written: nullIf(row.written, '')})
WITH redirect, row
MATCH (page:Page {number: row.target})
CREATE (redirect)-[:REDIRECTS_TO]->(page)

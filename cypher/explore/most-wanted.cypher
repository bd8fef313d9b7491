// Missing pages, by how many pages link to them.
MATCH (page:Page)
CALL (page) { UNWIND page.link_targets AS title RETURN DISTINCT title }
WITH title, count(*) AS wanted_by
WHERE NOT EXISTS { (:Page {title: title}) }
RETURN title, wanted_by ORDER BY wanted_by DESC, title LIMIT 25

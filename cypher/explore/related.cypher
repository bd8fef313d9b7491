// Pages that are linked from the same pages as this one, by Jaccard similarity.
WITH 'Stanford University' AS title
MATCH (page:Page {title: title})<-[:LINKS_TO]-(:Page)-[:LINKS_TO]->(other:Page)
WITH page, other, count(*) AS shared
RETURN other.title AS related, shared, round(1.0 * shared / (page.links_in + other.links_in - shared), 3) AS similarity
ORDER BY similarity DESC, related LIMIT 25

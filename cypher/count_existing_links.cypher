UNWIND $steps AS step
MATCH (page:Page {number: step[0]}), (other:Page {number: step[1]})
WHERE EXISTS { (page)-[:LINKS_TO]->(other) }
RETURN count(*)

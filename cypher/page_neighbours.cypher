MATCH (page:Page {number: $number})
RETURN [(page)-[:LINKS_TO]->(other:Page) WHERE other.title IS NOT NULL | other.title],
       [(page)-[:IN_CATEGORY]->(category:Category) WHERE category.name IS NOT NULL | category.name]

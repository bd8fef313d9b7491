MATCH (page:Page) WHERE $first <= page.number < $end
MATCH (page)-[link:LINKS_TO]->(other:Page) WHERE other.number IS NOT NULL
RETURN collect(page.number), collect(other.number), collect(coalesce(link.origins, 0))

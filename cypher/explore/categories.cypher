// The largest categories, each with its best known pages.
MATCH (page:Page)-[:IN_CATEGORY]->(category:Category)
WITH category, page ORDER BY page.links_in DESC, page.title
RETURN category.name AS category, count(page) AS pages, collect(page.title)[..5] AS best_known
ORDER BY pages DESC, category LIMIT 25

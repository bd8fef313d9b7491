// Each cluster's size and best known pages. Needs `wikihop train clusters`.
MATCH (page:Page) WHERE page.cluster IS NOT NULL
WITH page ORDER BY page.links_in DESC, page.title
RETURN page.cluster AS cluster, count(page) AS pages, collect(page.title)[..5] AS best_known
ORDER BY cluster

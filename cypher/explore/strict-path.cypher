// A shortest path that clicks only links in prose, and passes no date or list page.
WITH 'Zebra' AS start, 'Stanford University' AS goal
MATCH (from:Page {title: start}), (to:Page {title: goal})
// origins is a bit mask, and 1 is prose.
MATCH path = SHORTEST 1 (from)
  (()-[link:LINKS_TO WHERE link.origins % 2 = 1]->(page WHERE page = to OR NOT page.kind IN ['date', 'list']))*
  (to)
RETURN path, length(path) AS clicks

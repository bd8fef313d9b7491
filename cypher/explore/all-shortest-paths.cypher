// Every shortest path between two pages.
WITH 'Zebra' AS start, 'Stanford University' AS goal
MATCH (from:Page {title: start}), (to:Page {title: goal})
MATCH path = allShortestPaths((from)-[:LINKS_TO*0..]->(to))
// There can be millions; `wikihop solve --all` counts them without listing them.
RETURN path LIMIT 100

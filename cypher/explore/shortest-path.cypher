// One shortest path between two pages.
WITH 'Zebra' AS start, 'Stanford University' AS goal
MATCH (from:Page {title: start}), (to:Page {title: goal})
// *0.. lets the start be the goal.
MATCH path = shortestPath((from)-[:LINKS_TO*0..]->(to))
RETURN path, length(path) AS clicks

// Where the predicted distance is most wrong. Needs `wikihop train distance --goal TITLE`.
// It costs a search a page, so it looks at a sample.
WITH 5000 AS sample
MATCH (record:Wikihop)
MATCH (goal:Page {title: record.distance_goal})
MATCH (page:Page) WHERE page.number < sample AND page <> goal AND page.predicted_distance IS NOT NULL
MATCH path = shortestPath((page)-[:LINKS_TO*]->(goal))
RETURN page.title AS title, length(path) AS clicks, round(page.predicted_distance, 2) AS predicted
ORDER BY abs(predicted - clicks) DESC, title LIMIT 25

MATCH (page:Page) WHERE page.number < $end AND page.predicted_distance IS NOT NULL
RETURN collect(page.number), collect(page.predicted_distance)

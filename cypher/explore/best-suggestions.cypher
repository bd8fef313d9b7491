// The links that the model is surest are missing. Needs `wikihop train hypertext`.
MATCH (page:Page) WHERE page.suggested_scores IS NOT NULL
UNWIND range(0, size(page.suggested_scores) - 1) AS i
RETURN page.title AS title, page.suggested_anchors[i] AS anchor, page.suggested_targets[i] AS target,
       page.suggested_scores[i] AS score
ORDER BY score DESC, title, anchor LIMIT 25

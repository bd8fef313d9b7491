// Full-text search of titles and text, in Lucene's syntax: "exact phrase", title:word, word~, a AND b.
WITH 'linear accelerator' AS words
CALL db.index.fulltext.queryNodes('wikihop_text', words) YIELD node, score
RETURN node.title AS title, round(score, 2) AS score, left(node.text, 120) AS opening LIMIT 25

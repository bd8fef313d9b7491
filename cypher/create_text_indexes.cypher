CALL db.awaitIndexes(86400);
// No game needs the full-text indexes, so they fill in the background.
CREATE FULLTEXT INDEX wikihop_titles IF NOT EXISTS FOR (node:Page|Redirect) ON EACH [node.key];
CREATE FULLTEXT INDEX wikihop_text IF NOT EXISTS FOR (page:Page) ON EACH [page.title, page.text];

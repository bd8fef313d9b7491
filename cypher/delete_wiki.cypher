DROP INDEX wikihop_text IF EXISTS;
DROP INDEX wikihop_titles IF EXISTS;
DROP INDEX wikihop_page_title IF EXISTS;
DROP INDEX wikihop_page_key IF EXISTS;
DROP INDEX wikihop_page_kind IF EXISTS;
DROP INDEX wikihop_page_fame IF EXISTS;
DROP INDEX wikihop_redirect_title IF EXISTS;
DROP INDEX wikihop_redirect_key IF EXISTS;
DROP INDEX wikihop_category_name IF EXISTS;
DROP CONSTRAINT wikihop_page_number IF EXISTS;
DROP CONSTRAINT wikihop_category_number IF EXISTS;
// Relationships first: detaching a hub in one transaction runs out of memory.
MATCH (page:Page) CALL (page) { MATCH (page)-[link:LINKS_TO]->() DELETE link } IN TRANSACTIONS OF 1000 ROWS;
MATCH (node:Redirect) CALL (node) { DETACH DELETE node } IN TRANSACTIONS OF 10000 ROWS;
MATCH (node:Page) CALL (node) { DETACH DELETE node } IN TRANSACTIONS OF 2000 ROWS;
MATCH (node:Category) CALL (node) { DETACH DELETE node } IN TRANSACTIONS OF 10000 ROWS;

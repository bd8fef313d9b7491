UNWIND range(0, size($page) - 1) AS row
MATCH (page:Page {number: $page[row]})
MATCH (category:Category {number: $category[row]})
CREATE (page)-[:IN_CATEGORY]->(category)

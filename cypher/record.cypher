// Every count comes from the count store, so this is quick at any size.
OPTIONAL MATCH (record:Wikihop)
CALL () { MATCH (n:Page) RETURN count(n) AS articles }
CALL () { MATCH (n:Redirect) RETURN count(n) AS redirects }
CALL () { MATCH (n:Category) RETURN count(n) AS categories }
CALL () { MATCH ()-[r:LINKS_TO]->() RETURN count(r) AS links }
CALL () { MATCH ()-[r:REDIRECTS_TO]->() RETURN count(r) AS redirections }
CALL () { MATCH ()-[r:IN_CATEGORY]->() RETURN count(r) AS memberships }
RETURN properties(record), articles, redirects, categories, links, redirections, memberships

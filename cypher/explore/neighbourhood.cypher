// A page's links and backlinks, the best known first.
WITH 'Stanford University' AS title
MATCH path = (:Page {title: title})-[link:LINKS_TO]-(other:Page)
RETURN other.title AS neighbour, CASE endNode(link) WHEN other THEN 'out' ELSE 'in' END AS direction, path
ORDER BY other.links_in DESC, neighbour, direction LIMIT 50

// Redirects that lead to no article: to a missing page, to another namespace, or round a loop.
MATCH (redirect:Redirect) WHERE NOT (redirect)-[:REDIRECTS_TO]->()
RETURN redirect.title AS title, redirect.written AS points_to
ORDER BY title LIMIT 25

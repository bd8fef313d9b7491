// A row for each step that is a link. Only the occurrences of that link are sent, as a page may have thousands.
UNWIND $steps AS step
MATCH (page:Page {number: step[0]}), (other:Page {number: step[1]})
WHERE EXISTS { (page)-[:LINKS_TO]->(other) }
WITH step, page, other.title AS target, coalesce(page.link_targets, []) AS targets
WITH step, page, target,
     [at IN range(0, size(targets) - 1) WHERE targets[at] = target |
      [target, page.link_anchors[at], page.link_starts[at], page.link_sections[at], page.link_origins[at]]] AS links
RETURN step, page.title, target, coalesce(page.text, ''), [link IN links WHERE none(part IN link WHERE part IS NULL)]

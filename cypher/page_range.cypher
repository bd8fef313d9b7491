MATCH (page:Page) WHERE $first <= page.number < $end
RETURN page {.number, .title, .key, .kind, .text, .link_targets, .link_anchors, .link_starts, .link_sections,
             .link_origins, .heading_starts, .closed_spans},
       [(page)-[:IN_CATEGORY]->(category:Category) WHERE category.name IS NOT NULL | category.name]

MATCH (page:Page) WHERE page.number IN $numbers
RETURN page {.number, .title, .kind, .text, .link_targets, .link_anchors, .link_starts, .link_sections,
             .link_origins, .heading_starts, .closed_spans},
       // Links made by hand, which the lists above do not know.
       [(page)-[link:LINKS_TO WHERE link.origins IS NULL]->(other:Page WHERE other.title IS NOT NULL) | other.title]

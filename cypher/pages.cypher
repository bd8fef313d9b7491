MATCH (page:Page) WHERE page.number IN $numbers
RETURN page {.number, .title, .kind, .text, .link_targets, .link_anchors, .link_starts, .link_sections,
             .link_origins, .heading_starts, .closed_spans}

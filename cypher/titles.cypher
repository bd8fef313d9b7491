MATCH (page:Page) WHERE page.number IN $numbers
RETURN collect([page.number, page.title])

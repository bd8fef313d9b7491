MATCH (page:Page) WHERE page.number IS NOT NULL
WITH collect(page) AS pages
UNWIND pages AS page
CALL (page) {
  // Taking the lock before looking lets two commands do this at once.
  SET page.number = page.number
  WITH page WHERE page.pending_model = $model
  REMOVE page.pending_model
  FOREACH (name IN $properties |
    SET page[name] = page['pending_' + name]
    REMOVE page['pending_' + name])
} IN TRANSACTIONS OF 5000 ROWS

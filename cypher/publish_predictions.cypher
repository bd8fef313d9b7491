MATCH (page:Page) WHERE $first <= page.number < $end AND page.pending_model = $model
// Looking again under the write lock lets two commands do this at once.
SET page.pending_lock = true REMOVE page.pending_lock
WITH page WHERE page['pending_model'] = $model
REMOVE page.pending_model
FOREACH (name IN $properties |
  SET page[name] = page['pending_' + name]
  REMOVE page['pending_' + name])

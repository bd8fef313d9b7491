UNWIND $rows AS row
MATCH (page:Page {number: row[0]})
SET page += row[1], page.pending_model = $model

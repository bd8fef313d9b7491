MERGE (record:Wikihop)
SET record = $properties

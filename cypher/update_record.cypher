MATCH (record:Wikihop)
SET record += $properties

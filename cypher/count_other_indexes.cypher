// A constraint is listed here too, by the index behind it.
SHOW INDEXES YIELD name, type WHERE type <> 'LOOKUP' AND NOT name STARTS WITH 'wikihop_'
RETURN count(*)

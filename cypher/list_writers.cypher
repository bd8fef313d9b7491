SHOW TRANSACTIONS YIELD database, metaData
WHERE metaData.wikihop_writer IS NOT NULL
RETURN metaData.wikihop_writer, database

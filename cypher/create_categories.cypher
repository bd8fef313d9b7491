UNWIND $rows AS row
CREATE (:Category {number: row.number, name: row.name})

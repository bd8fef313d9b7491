// One row of lists, a list for each page asked for: records cost far more than list items.
UNWIND $pages AS number
RETURN collect(COLLECT {
  MATCH (:Page {number: number})<-[link:LINKS_TO]-(other:Page)
  WHERE other.number IS NOT NULL AND ($masks IS NULL OR link.origins IN $masks)
  RETURN other.number
})

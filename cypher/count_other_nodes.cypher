MATCH (node) WHERE NOT node:Page|Redirect|Category|Wikihop
RETURN count(node)

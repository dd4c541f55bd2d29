-- A ragged tree: about eight children to a node, numbered level by level from 0.
COPY (SELECT i AS id, CASE WHEN i > 0 THEN (i - 1) // 8 END AS parent_id, 'Node ' || i AS name
      FROM range(scaled(1000000)) r(i)) TO 'tree/nodes.csv' (HEADER);

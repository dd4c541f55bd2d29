-- Level d begins at node (8^(d-1) - 1) / 7, and a node has as many rows in the closure as it is deep.
CREATE TEMP TABLE level AS SELECT id, length(bin(id * 7 + 1)) AS bits, (bits + 2) // 3 AS depth FROM 'nodes.csv';
INSERT INTO findings VALUES
  ('nodes at their depth', (SELECT count(*) FROM dim_node JOIN level USING (id, depth)), (SELECT count(*) FROM level)),
  ('rows of the closure', (SELECT count(*) FROM node_closure), (SELECT sum(depth) FROM level));

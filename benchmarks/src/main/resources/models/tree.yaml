dimensions:
  node:
    file: nodes.csv
    key: id
    tree: { parent: parent_id, label: name }

dimensions:
  thing: { file: things.csv, key: id, history: all }


connections:
  server: { url: "jdbc:postgresql://127.0.0.1:%s/postgres", user: starwright, password: "%s" }
targets:
  mart: { connection: server, schema: star }

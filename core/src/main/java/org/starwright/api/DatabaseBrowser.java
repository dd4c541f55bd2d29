package org.starwright.api;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.starwright.database.Schemas;
import org.starwright.database.Session;
import org.starwright.engine.TableName;
import org.starwright.error.StarwrightException;
import org.starwright.init.DatabaseRequest;
import org.starwright.model.Connection;
import org.starwright.model.Model;

/** Lists what a database holds, for a user to pick from. Each call opens a session of its own. */
public final class DatabaseBrowser {
    private final Supplier<Session> opener;

    private DatabaseBrowser(Supplier<Session> opener) {
        this.opener = opener;
    }

    /** For one of the model's connections. */
    public static DatabaseBrowser of(Model model, String connection) {
        Connection named = model.databases().connection(connection, null);
        return new DatabaseBrowser(() -> Session.forReading(model, named, "The connection " + named.name()));
    }

    /** For a connection that no model has yet. */
    public static DatabaseBrowser of(Path project, DatabaseRequest request) {
        return new DatabaseBrowser(() -> request.open(project, "The new connection"));
    }

    /** The tables and views of a schema, or with null of the connection's own, but for Starwright's. */
    public List<String> tables(@Nullable String schema) {
        return ask(schemas -> schemas.tables(schema(schemas, schema)).stream()
                .filter(DatabaseRequest::isUsersTable)
                .sorted()
                .toList());
    }

    public List<Schemas.Declared> columns(@Nullable String schema, String table) {
        return ask(schemas -> schemas.columns(new TableName(schema(schemas, schema), table)));
    }

    private static String schema(Schemas schemas, @Nullable String schema) {
        return schemas.find(schema)
                .orElseThrow(() -> StarwrightException.model(
                        null,
                        "The database has no schema '" + schema + "'.",
                        "Leave it empty for the connection's own."));
    }

    private <T> T ask(Function<Schemas, T> question) {
        try (Session session = opener.get()) {
            return question.apply(new Schemas(session));
        }
    }
}

package org.starwright.semantic.publish;

import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.starwright.model.Databases;
import org.starwright.model.Target;
import org.starwright.semantic.Provider;
import org.starwright.sql.Column;
import org.starwright.sql.Sql;

/** Where the other tool finds the tables: in the warehouse, or in a target under that target's names. */
final class Places {
    private final Databases databases;
    private final @Nullable Target target;

    /**
     * Rows that a tool reads.
     *
     * @param sql a SELECT, where the table alone will not do
     */
    record Relation(Databases.Location location, @Nullable String sql) {
        String column(Column column) {
            return column(column.name());
        }

        /** A SELECT gives the columns their names of the warehouse. */
        String column(String name) {
            return sql == null ? location.column(name) : name;
        }
    }

    Places(Databases databases, @Nullable String target) {
        this.databases = databases;
        this.target = target == null ? null : databases.target(target);
    }

    /** The name by which a tool knows the database. */
    String connection() {
        return target == null ? "duckdb" : target.connection().name();
    }

    /** Whether the object goes to a table that Starwright did not make. */
    boolean isExisting(Provider provider) {
        return target != null
                && target.into().stream().anyMatch(into -> into.object().equals(provider.name()));
    }

    boolean isTarget() {
        return target != null;
    }

    String name(String identifier) {
        boolean backticks = target != null && target.connection().url().matches("(?s)jdbc:(mariadb|mysql):.*");
        return backticks ? "`" + identifier.replace("`", "``") + "`" : Sql.name(identifier);
    }

    String name(Column column) {
        return name(column.name());
    }

    String table(Databases.Location location) {
        return (location.schema() == null ? "" : name(location.schema()) + ".") + name(location.table());
    }

    private Databases.Location locate(Provider provider) {
        return target == null
                ? new Databases.Location(null, provider.table().name(), Map.of())
                : databases.locate(target.name(), provider.name());
    }

    /** The provider's rows under the warehouse's column names, for a FROM clause. */
    String from(Provider provider) {
        Databases.Location location = locate(provider);
        return location.columns().isEmpty()
                ? table(location)
                : "(SELECT %s FROM %s)"
                        .formatted(
                                Sql.list(
                                        provider.fields().values(),
                                        column -> name(location.column(column.name())) + " AS " + name(column)),
                                table(location));
    }

    /**
     * The provider's rows with further columns. In their SQL the rows are {@code f}.
     *
     * @param clauses what follows the rows in the SELECT, such as joins
     */
    Relation extended(Provider provider, Map<String, String> added, String clauses) {
        if (added.isEmpty() && clauses.isEmpty()) {
            return new Relation(locate(provider), null);
        }
        return select(
                provider,
                "SELECT f.*%s FROM %s f%s"
                        .formatted(
                                added.entrySet().stream()
                                        .map(column -> ", " + column.getValue() + " AS " + name(column.getKey()))
                                        .collect(Collectors.joining()),
                                from(provider),
                                clauses));
    }

    Relation select(Provider provider, String sql) {
        return new Relation(locate(provider), sql);
    }
}

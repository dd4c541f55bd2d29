package org.starwright.explore;

import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import org.starwright.engine.Engine;
import org.starwright.engine.EngineException;
import org.starwright.engine.TableName;
import org.starwright.engine.duckdb.DuckDbReach;
import org.starwright.error.Hints;
import org.starwright.error.StarwrightException;
import org.starwright.model.Model;
import org.starwright.state.Audit;

/** Lets SQL from a request read the users' tables and the audit tables, and nothing else. */
public final class Confinement {
    private static final int LONGEST_QUERY = 100_000;

    private Confinement() {}

    /** Refuses anything but one SELECT over those tables and the names of objects that are stored in them. */
    public static void check(Engine engine, String query, Model model) {
        if (query.length() > LONGEST_QUERY) {
            throw StarwrightException.model(null, "The query has more than 100,000 characters.", "Shorten it.");
        }
        Set<TableName> named;
        try {
            named = engine.parser().tables(query);
        } catch (EngineException refusal) {
            throw StarwrightException.model(
                    null,
                    "The query cannot be run: " + refusal.reason(),
                    "Give one SELECT. Nothing can be changed from here.");
        }
        DuckDbReach.beyondTables(engine, query).ifPresent(offence -> {
            throw StarwrightException.model(
                    null, "The query may not use " + offence + " here.", "It can read only the warehouse's tables.");
        });
        Set<TableName> allowed = engine.tables().stream()
                .filter(table -> table.schema().isEmpty() || table.schema().equals(Audit.SCHEMA))
                .collect(Collectors.toSet());
        for (TableName table : named) {
            boolean isAllowed = allowed.contains(table.schema().equals("main") ? TableName.of(table.name()) : table)
                    || (table.schema().isEmpty()
                            && model.find(table.name())
                                    .filter(object -> allowed.contains(
                                            TableName.of(object.header().table().toLowerCase(Locale.ROOT))))
                                    .isPresent());
            if (!isAllowed) {
                throw StarwrightException.model(
                        null,
                        "The query cannot read " + spelling(table) + ", which is not among the warehouse's tables.",
                        Hints.nearest(
                                spelling(table),
                                allowed.stream()
                                        .map(Confinement::spelling)
                                        .sorted()
                                        .toList()));
            }
        }
    }

    private static String spelling(TableName table) {
        return table.schema().isEmpty() ? table.name() : table.schema() + "." + table.name();
    }
}

package org.starwright.target;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.starwright.engine.Engine;
import org.starwright.engine.Row;
import org.starwright.engine.TableName;
import org.starwright.model.Model;
import org.starwright.sql.Sql;
import org.starwright.state.Audit;
import org.starwright.state.ChangeRecords;
import org.starwright.state.PrivateSchema;

/**
 * What the warehouse remembers of one table under {@code into}, which has no ledger of its own. Losing it costs only a
 * comparison, and undo's reach into that table.
 */
public final class Deliveries {
    private static final TableName LAST = PrivateSchema.table("deliveries");
    private static final TableName ADDED = PrivateSchema.table("delivered_keys");

    private final Engine engine;
    private final String name;
    private final String stamp;
    private final long run;
    private final List<String> obsolete = new ArrayList<>();

    Deliveries(Engine engine, String name) {
        this.engine = engine;
        this.name = Sql.literal(name);
        engine.execute("""
                CREATE TABLE IF NOT EXISTS %s (name STRING, stamp STRING, run BIGINT);
                CREATE TABLE IF NOT EXISTS %s (name STRING, after_run BIGINT, run BIGINT, digest STRING)""".formatted(LAST, ADDED));
        Row last = engine.row("SELECT max(stamp), max(run) FROM %s WHERE name = %s".formatted(LAST, this.name));
        this.stamp = last.text(0);
        this.run = last.number(1);
    }

    /** The rows and the table as they stood after the last delivery. */
    String stamp() {
        return stamp;
    }

    /** A query of the digests of those keys that were added to the table for runs which have been taken back. */
    String undoneKeys() {
        return "SELECT digest FROM %s a WHERE %s".formatted(ADDED, isUndone());
    }

    private String isUndone() {
        return """
                name = %s AND EXISTS (
                    SELECT 1 FROM %s r WHERE r.status = 'undone' AND r.run > a.after_run AND r.run <= a.run)""".formatted(name, Audit.RUNS);
    }

    /** From here until {@link #done}, a crash may leave the table with either the former rows or the new ones. */
    void begin() {
        engine.execute("UPDATE %s SET stamp = '' WHERE name = %s".formatted(LAST, name));
    }

    /** Notes keys before they are added, so that no failure loses track of them. */
    void adding(String digests, long latest) {
        engine.execute(
                "INSERT INTO %s SELECT %s, %s, %s, digest FROM (%s) d".formatted(ADDED, name, run, latest, digests));
    }

    /** Changes the digests of keys, which a query gives in the columns former and digest. Undo knows both until the commit. */
    void redigest(String digests) {
        engine.execute(
                "INSERT INTO %1$s SELECT name, after_run, run, d.digest FROM %1$s a JOIN (%2$s) d ON d.former = a.digest WHERE name = %3$s"
                        .formatted(ADDED, digests, name));
        obsolete.add(digests);
    }

    /** The tables that were once filled, and that no target names any more. */
    public static List<String> abandoned(Model model, Engine engine) {
        List<String> abandoned = new ArrayList<>();
        if (engine.tables().contains(LAST)) {
            for (Row row : engine.query("SELECT name FROM %s ORDER BY name".formatted(LAST))) {
                String[] parts = row.text(0).split(" ", 3);
                String table = parts[2].replace("\"", "");
                if (model.databases().targets().values().stream()
                        .flatMap(target -> target.into().stream())
                        .noneMatch(into -> into.object().equals(parts[1])
                                && ("." + table)
                                        .toLowerCase(Locale.ROOT)
                                        .endsWith("." + into.table().toLowerCase(Locale.ROOT)))) {
                    abandoned.add("The table %s of the target %s".formatted(table, parts[0]));
                }
            }
        }
        return abandoned;
    }

    /** Notes that the runs up to this one brought nothing for the table. */
    void unchanged(long latest) {
        engine.execute("UPDATE %s SET run = %s WHERE name = %s".formatted(LAST, latest, name));
    }

    /** Notes a delivery that has been committed, and forgets the keys that undo can no longer reach. */
    void done(String newStamp, long latest, String heldDigests) {
        obsolete.forEach(
                digests -> engine.execute("DELETE FROM %s WHERE name = %s AND digest IN (SELECT former FROM (%s) d)"
                        .formatted(ADDED, name, digests)));
        engine.execute("""
                BEGIN;
                DELETE FROM %1$s WHERE name = %2$s;
                INSERT INTO %1$s VALUES (%2$s, %3$s, %4$s);
                DELETE FROM %5$s a WHERE (name = %2$s AND run < %6$s) OR (%7$s AND digest NOT IN (%8$s));
                COMMIT""".formatted(
                        LAST,
                        name,
                        Sql.literal(newStamp),
                        latest,
                        ADDED,
                        ChangeRecords.completeFrom(engine),
                        isUndone(),
                        heldDigests));
    }
}

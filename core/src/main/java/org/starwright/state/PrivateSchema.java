package org.starwright.state;

import java.util.Set;
import org.starwright.engine.Engine;
import org.starwright.engine.TableName;
import org.starwright.error.LaterFormat;
import org.starwright.sql.Sql;

/** The schemas that Starwright keeps for itself, and their format version. */
public final class PrivateSchema {
    public static final String NAME = "_starwright";
    public static final int FORMAT = 1;

    static final TableName FORMAT_TABLE = table("format");
    static final TableName OBJECTS = table("objects");
    static final TableName EARLIER_OBJECTS = table("earlier_objects");
    static final TableName COUNTERS = table("counters");
    static final TableName CHANGES = table("changes");

    private PrivateSchema() {}

    public static TableName table(String name) {
        return new TableName(NAME, name);
    }

    /** One of an object's private tables, such as its kept inputs. */
    public static TableName tableOf(String object, String purpose) {
        return table(object + ":" + purpose);
    }

    /** Whether the warehouse has been set up. One in a later format is refused. */
    public static boolean exists(Engine engine, Set<TableName> tables) {
        if (!tables.contains(FORMAT_TABLE)) {
            return false;
        }
        long format = engine.row("SELECT max(version) FROM " + FORMAT_TABLE).number(0);
        LaterFormat.refuse("The warehouse", format, FORMAT);
        return true;
    }

    /** Sets up a new warehouse, inside the open transaction. */
    public static void create(Engine engine) {
        engine.execute(
                """
                CREATE SCHEMA %s;
                CREATE TABLE %s AS SELECT %s AS version;
                CREATE TABLE %s (name STRING, state STRING);
                CREATE TABLE %s (run BIGINT, name STRING, state STRING);
                CREATE TABLE %s (name STRING, next_key BIGINT);
                CREATE TABLE %s (run BIGINT, step BIGINT, change STRING)""".formatted(Sql.name(NAME), FORMAT_TABLE, FORMAT, OBJECTS, EARLIER_OBJECTS, COUNTERS, CHANGES));
        Audit.create(engine);
    }
}

package org.starwright.target;

import java.util.List;
import org.starwright.engine.Engine;
import org.starwright.engine.Row;
import org.starwright.engine.Scratch;
import org.starwright.engine.TableName;
import org.starwright.model.Target;
import org.starwright.sql.Column;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;
import org.starwright.state.Json;
import org.starwright.state.PrivateSchema;

/** What erasures still have to blank in the tables under {@code into}. An entry goes once its target has committed. */
public final class DueBlanks {
    static final TableName TABLE = PrivateSchema.table("due_blanks");

    private DueBlanks() {}

    private static String name(Target target, Target.Into into) {
        return Sql.literal(target.name() + " " + into.object());
    }

    public static void add(Engine engine, Target target, Target.Into into, List<DueBlank> blanks) {
        if (!blanks.isEmpty()) {
            Scratch rows = engine.upload(
                    "due",
                    List.of(new Column("blank", SqlType.TEXT)),
                    blanks.stream()
                            .map(blank -> new Row(List.of(Json.write(blank))))
                            .iterator());
            engine.execute("""
                    CREATE TABLE IF NOT EXISTS %1$s (name STRING, blank STRING);
                    INSERT INTO %1$s SELECT %2$s, blank FROM %3$s""".formatted(TABLE, name(target, into), rows));
        }
    }

    static List<DueBlank> of(Engine engine, Target target, Target.Into into) {
        return !engine.tables().contains(TABLE)
                ? List.of()
                : engine.query("SELECT blank FROM %s WHERE name = %s".formatted(TABLE, name(target, into))).stream()
                        .map(row -> Json.read(DueBlank.class, row.text(0)))
                        .toList();
    }

    static void remove(Engine engine, Target target, Target.Into into) {
        engine.execute("DELETE FROM %s WHERE name = %s".formatted(TABLE, name(target, into)));
    }
}

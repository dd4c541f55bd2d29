package org.starwright.erase;

import java.util.Collection;
import java.util.List;
import java.util.TreeSet;
import org.starwright.engine.Engine;
import org.starwright.engine.TableName;
import org.starwright.row.RunContext;
import org.starwright.sql.Column;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;
import org.starwright.state.Audit;
import org.starwright.state.Json;
import org.starwright.state.PrivateSchema;
import org.starwright.state.TableWriter;

/** The erasures that the warehouse has been asked for. Neither undo nor a rebuild touches it. */
final class Ledger {
    private static final TableName TABLE = PrivateSchema.table("erasures");
    private static final List<String> COLUMNS = List.of("mark");

    private Ledger() {}

    /** A mark as it is stored, so these names are part of the format. */
    public record Entry(
            String dimension,
            List<String> key,
            List<String> types,
            boolean ignoreCase,
            String dataset,
            List<String> by,
            List<String> columns) {}

    static List<Mark> read(Engine engine) {
        return engine.tables().contains(TABLE) ? stored(engine) : List.of();
    }

    /** The same for a run, which knows the tables already. */
    static List<Mark> read(RunContext context) {
        return context.journal().exists(TABLE) ? stored(context.engine()) : List.of();
    }

    private static List<Mark> stored(Engine engine) {
        return engine.query("SELECT mark FROM " + TABLE).stream()
                .map(row -> Json.read(Entry.class, row.text(0)))
                .map(entry -> new Mark(
                        new Mark.Member(entry.dimension(), entry.key(), entry.types(), entry.ignoreCase()),
                        entry.dataset(),
                        entry.by(),
                        new TreeSet<>(entry.columns())))
                .toList();
    }

    static void add(RunContext context, Collection<Mark> marks) {
        List<Mark> known = read(context);
        List<Mark> added = marks.stream().filter(mark -> !known.contains(mark)).toList();
        if (added.isEmpty()) {
            return;
        }
        TableWriter writer = context.journal().lastingWriter(Audit.SCHEMA, TABLE);
        if (!writer.exists()) {
            writer.create(List.of(new Column("mark", SqlType.TEXT)));
        }
        writer.insert(COLUMNS, COLUMNS, "(SELECT * FROM (VALUES %s) v(mark))".formatted(Sql.list(added, mark -> {
                    Mark.Member member = mark.member();
                    Entry entry = new Entry(
                            member.dimension(),
                            member.key(),
                            member.types(),
                            member.ignoreCase(),
                            mark.dataset(),
                            mark.by(),
                            List.copyOf(mark.columns()));
                    return "(" + Sql.literal(Json.write(entry)) + ")";
                })));
    }
}

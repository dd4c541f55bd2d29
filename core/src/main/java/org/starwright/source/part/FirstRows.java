package org.starwright.source.part;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.starwright.error.Position;
import org.starwright.source.Part;
import org.starwright.sql.Sql;

/** A part cut short, for a quick look at a large source. */
public record FirstRows(RecordPart all, int rows) implements RecordPart {
    /** The part's columns, and at most that many of its rows. */
    public static Part of(Part part, int rows) {
        if (part instanceof EnginePart own) {
            String query =
                    "SELECT %s FROM %s LIMIT %s".formatted(Sql.names(own.columns()), own.relation(own.query()), rows);
            return new EnginePart(own.position(), query, own.typed(), own.recognise(), own.repeatable(), null);
        }
        return new FirstRows((RecordPart) part, rows);
    }

    @Override
    public String label() {
        return all.label();
    }

    @Override
    public List<String> columns() {
        return all.columns();
    }

    @Override
    public boolean isSparse() {
        return all.isSparse();
    }

    @Override
    public Traits traits(int column) {
        return all.traits(column);
    }

    @Override
    public Records open() {
        Records records = all.open();
        return new Records() {
            private int given;

            @Override
            public boolean next() {
                return given++ < rows && records.next();
            }

            @Override
            public Position position() {
                return records.position();
            }

            @Override
            public @Nullable String problem() {
                return records.problem();
            }

            @Override
            public @Nullable String cell(int column) {
                return records.cell(column);
            }

            @Override
            public String text() {
                return records.text();
            }

            @Override
            public void close() {
                records.close();
            }
        };
    }
}

package org.starwright.source.stage;

import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Engine;
import org.starwright.source.Conversions;
import org.starwright.source.Part;
import org.starwright.source.spool.SpoolColumn;
import org.starwright.source.spool.TemporaryFiles;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;

/** The parts as read: text stays text, untrimmed. Rows that cannot be parsed are left out. */
public final class RawRows {
    private RawRows() {}

    /** A column whose type differs between parts is text, unless one type holds them all. */
    public static String select(
            Engine engine, Conversions conversions, TemporaryFiles temporaryFiles, List<Part> parts) {
        List<String> columns = parts.stream()
                .flatMap(part -> part.columns().stream())
                .distinct()
                .toList();
        if (columns.isEmpty()) {
            return "SELECT %s AS column_1 WHERE false".formatted(Sql.cast("NULL", SqlType.TEXT));
        }
        List<Scan> scans = new Scans(
                        engine,
                        temporaryFiles,
                        parts,
                        columns.stream().map(SpoolColumn::asItIs).toList(),
                        null)
                .all();
        List<Integer> places = IntStream.range(0, columns.size()).boxed().toList();
        List<SqlType> types = places.stream().map(place -> typeOf(place, scans)).toList();
        return scans.stream()
                .map(scan -> "SELECT %s FROM %s"
                        .formatted(
                                Sql.list(
                                        places,
                                        place -> Sql.as(
                                                value(conversions, scan.fields().get(place), types.get(place)),
                                                columns.get(place))),
                                scan.relation()))
                .collect(Collectors.joining("\nUNION ALL\n"));
    }

    private static SqlType typeOf(int column, List<Scan> scans) {
        return scans.stream()
                .map(scan -> scan.fields().get(column))
                .filter(Objects::nonNull)
                .map(Scan.Field::type)
                .reduce((left, right) -> left.widest(right).orElse(SqlType.TEXT))
                .orElse(SqlType.TEXT);
    }

    private static String value(Conversions conversions, Scan.@Nullable Field field, SqlType type) {
        return field == null
                ? Sql.cast("NULL", type)
                : conversions.convert(field.sql(), field.type(), type, null, false);
    }
}

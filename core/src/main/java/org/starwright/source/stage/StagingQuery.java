package org.starwright.source.stage;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Dialect;
import org.starwright.engine.Scratch;
import org.starwright.source.Conversions;
import org.starwright.source.Input;
import org.starwright.source.Lexicon;
import org.starwright.source.Staged;
import org.starwright.source.convert.Conversion;
import org.starwright.source.convert.Spelling;
import org.starwright.source.convert.TextConversions;
import org.starwright.source.part.Cells;
import org.starwright.source.spool.Cleaning;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;

/** Writes the query that cleans and converts the scans. Each step is a layer, so that nothing is computed twice. */
final class StagingQuery {
    private final Dialect dialect;
    private final Conversions conversions;
    private final TextConversions texts;
    private final StageRequest request;
    private final List<Settlement> settlements;
    private final Set<Integer> withLexicon;

    StagingQuery(
            Dialect dialect,
            Conversions conversions,
            StageRequest request,
            List<Settlement> settlements,
            Set<Integer> withLexicon) {
        this.withLexicon = withLexicon;
        this.dialect = dialect;
        this.conversions = conversions;
        this.texts = new TextConversions(dialect);
        this.request = request;
        this.settlements = settlements;
    }

    String select(List<Scan> scans, @Nullable String digest) {
        if (scans.isEmpty()) {
            return select(new Scan("(SELECT 1) AS nothing WHERE false", "0", List.of(), Map.of(), false), false, null);
        }
        return scans.stream()
                .map(scan -> "(" + select(scan, false, digest) + ")")
                .collect(Collectors.joining("\nUNION ALL\n"));
    }

    /**
     * With {@code numbered}, the scan's own row numbers come first.
     *
     * @param digest SQL for {@link Staged#DIGEST}, if the rows are to have that
     */
    String select(Scan scan, boolean numbered, @Nullable String digest) {
        StringBuilder read = new StringBuilder(numbered ? ", " + Scratch.ROW : "");
        StringBuilder cleaned = new StringBuilder();
        StringBuilder attempted = new StringBuilder();
        StringBuilder converted = new StringBuilder();
        StringBuilder misfits = new StringBuilder();
        StringBuilder named = new StringBuilder();
        if (digest != null) {
            read.append(", ").append(Sql.as(digest, Staged.DIGEST));
            named.append(", ").append(Staged.DIGEST);
        }
        for (int index = 0; index < settlements.size(); index++) {
            Input input = request.inputs().get(index);
            Settlement settlement = settlements.get(index);
            Scan.Field field = scan.fields().get(index);
            if (withLexicon.contains(index)) {
                String number = field == null || field.plain() == null ? "NULL" : field.plain();
                read.append(", %s AS number_%s".formatted(Sql.cast(number, SqlType.INTEGER), index));
                named.append(", ").append(Sql.as("number_" + index, Lexicon.numberOf(input.name())));
            }
            if (field == null) {
                named.append(", ").append(Sql.as(Sql.cast("NULL", settlement.type()), input.name()));
                continue;
            }
            String source = "source_" + index;
            read.append(",\n    %s AS trimmed_%s".formatted(trimmed(input, field), index));
            cleaned.append(", %s AS %s".formatted(withoutNullWords("trimmed_" + index, field), source));
            if (field.type().is(SqlType.Kind.TEXT) ? settlement.type().equals(SqlType.TEXT) : field.tidy()) {
                named.append(", ").append(Sql.as(source, input.name()));
                continue;
            }
            Conversion conversion = convert(source, field.type(), input, settlement, scan.parts());
            attempted.append(",\n    %s AS attempt_%s".formatted(conversion.attempt(), index));
            converted.append(
                    ",\n    %s AS value_%s".formatted(conversion.finish().apply("attempt_" + index), index));
            misfits.append(" WHEN value_%1$s IS NULL AND source_%1$s IS NOT NULL THEN %1$s".formatted(index));
            String value = "value_" + index;
            if (field.plain() != null) {
                read.append(", %s AS typed_%s".formatted(field.plain(), index));
                value = "coalesce(typed_%s, %s)".formatted(index, value);
            }
            named.append(", ").append(Sql.as(value, input.name()));
        }
        return """
                WITH trimmed AS (SELECT %s AS %s%s
                  FROM %s),
                cleaned AS (SELECT *%s FROM trimmed),
                attempted AS (SELECT *%s FROM cleaned),
                converted AS (SELECT *%s FROM attempted)
                SELECT %s%2$s, %s AS %s%s FROM converted""".formatted(
                        dialect.narrow(scan.part(), request.parts().size()),
                        Staged.PART,
                        read,
                        scan.relation(),
                        cleaned,
                        attempted,
                        converted,
                        numbered ? Scratch.ROW + ", " : "",
                        dialect.narrow(misfits.isEmpty() ? "NULL" : "CASE" + misfits + " END", settlements.size()),
                        Staged.MISFIT,
                        named);
    }

    private String trimmed(Input input, Scan.Field field) {
        if (!field.type().is(SqlType.Kind.TEXT)) {
            return field.sql();
        }
        String value = Sql.cast(field.sql(), SqlType.TEXT);
        return !field.tidy() && Cleaning.of(input, request.options()).trims()
                ? dialect.trim(value, Cells.BLANKS)
                : value;
    }

    private String withoutNullWords(String value, Scan.Field field) {
        List<String> nulls = Stream.concat(
                        field.tidy() ? Stream.of() : Stream.of(""), request.options().nulls().stream())
                .toList();
        return nulls.isEmpty() || !field.type().is(SqlType.Kind.TEXT)
                ? value
                : "CASE WHEN %s NOT IN (%s) THEN %1$s END".formatted(value, Sql.list(nulls, Sql::literal));
    }

    private Conversion convert(String source, SqlType from, Input input, Settlement settlement, List<Integer> parts) {
        SqlType to = settlement.type();
        if (!from.is(SqlType.Kind.TEXT)) {
            return Conversion.of(conversions.convert(source, from, to, input.format(), input.round()));
        }
        if (settlement.verbatim()) {
            return new Conversion(
                    texts.convert(source, to, settlement.spellings().get(0), false)
                            .sql(),
                    value -> TextConversions.when(Sql.cast(value, SqlType.TEXT) + " = " + source, value));
        }
        Map<Spelling, List<Integer>> partsBySpelling = parts.stream()
                .collect(Collectors.groupingBy(settlement.spellings()::get, LinkedHashMap::new, Collectors.toList()));
        if (partsBySpelling.size() == 1) {
            return texts.convert(source, to, settlement.spellings().get(parts.get(0)), input.round());
        }
        Map<String, Conversion> byCondition = new LinkedHashMap<>();
        partsBySpelling.forEach((spelling, alike) ->
                byCondition.put(amongParts(alike), texts.convert(source, to, spelling, input.round())));
        return Conversion.of(byCondition.entrySet().stream()
                .map(way -> "WHEN " + way.getKey() + " THEN " + way.getValue().sql())
                .collect(Collectors.joining(" ", "CASE ", " END")));
    }

    /** A pattern of one character per part costs the same for any number of parts, unlike a list. */
    private static String amongParts(List<Integer> parts) {
        char[] marks = new char[parts.get(parts.size() - 1) + 1];
        Arrays.fill(marks, '-');
        parts.forEach(part -> marks[part] = 'x');
        return "substr('%s', %s + 1, 1) = 'x'".formatted(new String(marks), Sql.cast(Staged.PART, SqlType.INTEGER));
    }
}

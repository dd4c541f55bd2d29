package org.starwright.init;

import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.starwright.engine.Engine;
import org.starwright.engine.Row;
import org.starwright.engine.Scratch;
import org.starwright.sql.Column;
import org.starwright.sql.ColumnNames;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;

/** A table with its object's name and what its rows show. Figures come from a sample, and proofs from all rows. */
final class Profile {
    private static final int SAMPLE_ROWS = 50_000;
    private static final int COLUMNS_PER_QUERY = 25;
    private static final int FIGURES = 6;

    final String name;
    final SourceTable table;
    final long rows;

    /** Under the columns' names in the model, as is {@link #sample}. */
    final String relation;

    final Scratch sample;
    final Engine engine;

    /** The entries that {@code columns} needs for the source's own columns. */
    final Map<String, Map<String, Object>> definitions = new LinkedHashMap<>();

    private final Map<String, String> renamed = new HashMap<>();
    private final Map<String, ColumnProfile> columns = new LinkedHashMap<>();
    private final Map<List<String>, Boolean> uniqueness = new HashMap<>();

    /** A column whose name the warehouse may generate is renamed. */
    Profile(Engine engine, String name, SourceTable table, Set<String> generated) {
        this.engine = engine;
        this.name = name;
        this.table = table;
        List<String> sources = Column.names(table.columns());
        for (String source : sources) {
            Map<String, Object> definition =
                    new LinkedHashMap<>(table.definitions().getOrDefault(source, Map.of()));
            if (generated.contains(source)) {
                renamed.put(source, ColumnNames.distinct("source_" + source, sources::contains));
                definition.put("source", source);
            }
            if (!definition.isEmpty()) {
                definitions.put(modelName(source), definition);
            }
        }
        relation = "(SELECT %s FROM %s)"
                .formatted(Sql.list(sources, source -> Sql.as(Sql.name(source), modelName(source))), table.relation());
        rows = engine.count(relation);
        sample = engine.materialize("sample", sampling());
        for (int from = 0; from < sources.size(); from += COLUMNS_PER_QUERY) {
            measure(table.columns().subList(from, Math.min(sources.size(), from + COLUMNS_PER_QUERY)));
        }
    }

    /** Runs of neighbouring rows from all over the table, so that the lines of one order stay together. */
    private String sampling() {
        int runs = 5;
        return rows <= SAMPLE_ROWS
                ? "SELECT * FROM " + relation
                : IntStream.range(0, runs)
                        .mapToObj(run -> "(SELECT * FROM %s LIMIT %s OFFSET %s)"
                                .formatted(
                                        relation, SAMPLE_ROWS / runs, (rows - SAMPLE_ROWS / runs) * run / (runs - 1)))
                        .collect(Collectors.joining(" UNION ALL "));
    }

    private void measure(List<Column> some) {
        Row row = engine.row("SELECT %s FROM %s".formatted(Sql.list(some, this::figures), sample));
        int at = 0;
        for (Column column : some) {
            String model = modelName(column.name());
            columns.put(
                    model,
                    new ColumnProfile(
                            model,
                            column.type(),
                            sample.rows(),
                            row.number(at),
                            row.number(at + 1),
                            row.get(at + 2),
                            row.get(at + 3),
                            row.number(at + 4),
                            row.number(at + 5)));
            at += FIGURES;
        }
    }

    private String figures(Column column) {
        String ofText = column.type().is(SqlType.Kind.TEXT)
                ? "max(length(@)), count(CASE WHEN @ LIKE '% %' THEN 1 END)"
                : "0, 0";
        return ("count(@), count(DISTINCT @), min(@), max(@), " + ofText)
                .replace("@", Sql.name(modelName(column.name())));
    }

    String modelName(String source) {
        return renamed.getOrDefault(source, source);
    }

    /** The source's own columns, without the date of a file's name. */
    List<ColumnProfile> columns() {
        return columns.values().stream()
                .filter(column -> !column.name().equals(table.fileDate()))
                .toList();
    }

    List<String> columnNames() {
        return List.copyOf(columns.keySet());
    }

    ColumnProfile column(String column) {
        return Objects.requireNonNull(columns.get(column));
    }

    boolean isSampled() {
        return rows > sample.rows();
    }

    boolean hasDates() {
        return columns().stream().anyMatch(column -> column.type().isMoment());
    }

    /** Whether these columns are filled in every row, and tell all rows apart. */
    boolean isKey(List<String> key) {
        return uniqueness.computeIfAbsent(key, unused -> {
            List<Column> typed = key.stream()
                    .map(part -> new Column(part, column(part).type()))
                    .toList();
            boolean inSample = key.size() == 1
                    ? column(key.get(0)).looksUnique()
                    : key.stream().allMatch(part -> column(part).isFull())
                            && !engine.hasDuplicates(sample.name(), typed);
            return inSample && (!isSampled() || (!hasNulls(key) && !engine.hasDuplicates(relation, typed)));
        });
    }

    boolean hasNulls(List<String> some) {
        return engine.count(relation + " WHERE " + Sql.any(some, column -> Sql.name(column) + " IS NULL")) > 0;
    }

    long combinations(String rowsOf, Collection<String> some) {
        return engine.count("(SELECT DISTINCT %s FROM %s)".formatted(Sql.names(some), rowsOf));
    }

    /** The column that people would call a row by. */
    Optional<String> label(List<String> key) {
        return columns().stream()
                .filter(column -> column.isText() && column.longest() <= 100 && !key.contains(column.name()))
                .filter(column -> column.name().endsWith("name") || column.distinct() * 2 > column.rows())
                .min(Comparator.comparing((ColumnProfile column) -> !Vocabulary.LABEL.fits(column.name()))
                        .thenComparing(column -> Vocabulary.identifies(column.name())))
                .map(ColumnProfile::name);
    }
}

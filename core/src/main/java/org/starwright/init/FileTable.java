package org.starwright.init;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.starwright.engine.Engine;
import org.starwright.engine.Row;
import org.starwright.error.Position;
import org.starwright.error.StarwrightException;
import org.starwright.model.ReadOptions;
import org.starwright.source.Input;
import org.starwright.source.Memory;
import org.starwright.source.Part;
import org.starwright.source.SourceReader;
import org.starwright.source.Staged;
import org.starwright.sql.Column;
import org.starwright.sql.ColumnNames;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;

/** Reads a group of files as the loader will, and notes what the model must state for that to succeed. */
final class FileTable {
    private static final Pattern AMBIGUITY = Pattern.compile("column '([^']+)' is ambiguous: ");
    private static final List<String> NULL_MARKS =
            List.of("NULL", "null", "\\N", "#N/A", "N/A", "n/a", "NA", "NaN", "-");
    private static final int ROWS_SEARCHED_FOR_MARKS = 20_000;
    private static final Pattern TOTAL = Pattern.compile("(?i)((grand )?totals?|sum|summe|gesamt):?");

    private final Engine engine;
    private final SourceReader reader;
    private final FileGroup group;
    private final Map<String, Map<String, Object>> definitions = new LinkedHashMap<>();
    private final List<String> warnings = new ArrayList<>();

    FileTable(Engine engine, SourceReader reader, FileGroup group) {
        this.engine = engine;
        this.reader = reader;
        this.group = group;
    }

    SourceTable read(Path project) {
        Map<String, Object> source = new LinkedHashMap<>(Map.of("file", group.pattern(project)));
        Map<String, Object> read = new LinkedHashMap<>();
        Optional.ofNullable(group.first().sheet()).ifPresent(sheet -> read.put("sheet", sheet));
        if (source.get("file") instanceof List) {
            warnings.add(
                    "'file' names its files one by one, since no glob matches just these. Write one, or add each new file to the list.");
        }
        Staged staged = stage(List.of());
        List<String> marks = nullMarks(staged);
        if (!marks.isEmpty()) {
            staged.release();
            staged = stage(marks);
            read.put("nulls", marks);
            warnings.add(String.join(" and ", marks)
                    + " stands among numbers or dates, and is read as null in every column.");
        }
        if (!read.isEmpty()) {
            source.put("read", read);
        }
        List<String> conditions = new ArrayList<>();
        long misfits = engine.count(staged.rows() + " WHERE " + Staged.MISFIT + " IS NOT NULL");
        if (misfits > 0) {
            conditions.add(Staged.MISFIT + " IS NULL");
        }
        tolerate(staged, misfits + staged.unparsedCount(), source);
        withoutTotals(staged).ifPresent(condition -> {
            source.put("where", condition);
            conditions.add(condition);
            warnings.add("The last row is a total, which 'where' leaves out so that nothing counts twice.");
        });
        List<Column> columns = new ArrayList<>(staged.columns());
        String values = values(staged, columns, Sql.all(conditions, Sql::enclosed));
        Optional<FileDates> dates = FileDates.of(
                group.files().stream().map(file -> file.file().baseName()).toList());
        String fileDate = ColumnNames.distinct("file_date", Column.names(columns)::contains);
        if (dates.isPresent()) {
            columns.add(new Column(fileDate, SqlType.DATE));
            definitions.put(fileDate, Map.of("expr", dates.get().expression()));
            values += ", " + Sql.as(dates.get().ofPart(), fileDate);
        }
        return new SourceTable(
                group.title(),
                source,
                "(SELECT %s FROM %s WHERE %s)".formatted(values, staged.rows(), Sql.all(conditions, Sql::enclosed)),
                columns,
                definitions,
                group.files().size() > 1,
                dates.isPresent() ? fileDate : null,
                SourceTable.Constraints.NONE,
                warnings);
    }

    /** Selects the columns, and reads as numbers those that have a sign beside each. Their types change in the list. */
    private String values(Staged staged, List<Column> columns, String condition) {
        List<String> texts = texts(staged).stream()
                .filter(name -> !definitions.containsKey(name))
                .toList();
        DressedValues dressed =
                new DressedValues(engine, "(SELECT * FROM %s WHERE %s)".formatted(staged.rows(), condition), texts);
        Map<String, String> amounts = dressed.amounts();
        amounts.forEach((name, amount) ->
                definitions.put(name, new TreeMap<>(Map.of("type", DressedValues.TYPE.toString(), "expr", amount))));
        warnings.addAll(dressed.warnings());
        columns.replaceAll(
                column -> amounts.containsKey(column.name()) ? new Column(column.name(), DressedValues.TYPE) : column);
        return Sql.list(
                Column.names(columns),
                name -> amounts.containsKey(name)
                        ? Sql.as(Sql.cast(amounts.get(name), DressedValues.TYPE), name)
                        : Sql.name(name));
    }

    /** A column that can be read in two ways is declared as text, which changes no value. */
    private Staged stage(List<String> nulls) {
        ReadOptions options = FileFinder.options(group.first().sheet(), nulls);
        List<Part> parts = group.files().stream()
                .map(file -> nulls.isEmpty() ? file.part() : reader.file("init", file.file(), options))
                .toList();
        Position position = new Position(group.first().label(), 0);
        while (true) {
            List<Input> inputs = parts.stream()
                    .flatMap(part -> part.columns().stream())
                    .distinct()
                    .map(name -> new Input(
                            name,
                            name,
                            definitions.containsKey(name) ? SqlType.TEXT : null,
                            null,
                            true,
                            false,
                            position))
                    .toList();
            try {
                return reader.stage("init", parts, inputs, options, Memory.NONE, true);
            } catch (StarwrightException e) {
                Matcher ambiguity = AMBIGUITY.matcher(e.problem());
                if (!ambiguity.find() || definitions.put(ambiguity.group(1), Map.of("type", "text")) != null) {
                    throw e;
                }
                warnings.add("'%s' is kept as text: %s %s, and remove its type 'text'."
                        .formatted(
                                ambiguity.group(1),
                                e.problem().substring(ambiguity.end()),
                                String.valueOf(e.hint()).replace(", or declare the column as text.", "")));
            }
        }
    }

    private void tolerate(Staged staged, long bad, Map<String, Object> source) {
        if (bad == 0) {
            return;
        }
        List<String> first = new ArrayList<>();
        staged.unparsed(1, (row, reason) -> first.add(" The first is at " + row.position() + ": " + reason));
        if (bad * 2 > staged.rows().rows() + staged.unparsedCount()) {
            throw StarwrightException.data(
                    null, "most of its lines are no rows of one table." + String.join("", first), null);
        }
        source.put("tolerate", bad);
        warnings.add(
                "Rows that cannot be read: %s. 'tolerate' sets them aside in audit.rejects; mend them and remove it.%s"
                        .formatted(bad, String.join("", first)));
    }

    private static List<String> texts(Staged staged) {
        return Column.names(staged.columns().stream()
                .filter(column -> column.type().is(SqlType.Kind.TEXT))
                .toList());
    }

    /** The marks that alone keep a column from being numbers or dates. A short one may be a true value elsewhere. */
    private List<String> nullMarks(Staged staged) {
        Set<String> found = new LinkedHashSet<>();
        List<String> wordy = new ArrayList<>();
        List<String> texts = texts(staged);
        if (texts.isEmpty()) {
            return List.of();
        }
        String head = "(SELECT * FROM %s LIMIT %s)".formatted(staged.rows(), ROWS_SEARCHED_FOR_MARKS);
        String marks = Sql.list(NULL_MARKS, Sql::literal);
        Row marked = engine.row("SELECT %s FROM %s"
                .formatted(Sql.list(texts, text -> "bool_or(%s IN (%s))".formatted(Sql.name(text), marks)), head));
        for (int index = 0; index < texts.size(); index++) {
            String column = Sql.name(texts.get(index));
            String others = "%s WHERE %s NOT IN (%s)".formatted(head, column, marks);
            if (marked.isTrue(index)
                    && engine.count(others) > 0
                    && engine.count(others + " AND NOT " + engine.dialect().matches(column, "-?[0-9][-0-9.,:/ ]*"))
                            == 0) {
                engine.stream(
                        "SELECT DISTINCT %1$s FROM %2$s WHERE %1$s IN (%3$s) ORDER BY 1".formatted(column, head, marks),
                        row -> found.add(row.text(0)));
            } else {
                wordy.add(column);
            }
        }
        return found.stream()
                .filter(mark -> mark.length() > 2
                        || mark.startsWith("\\")
                        || engine.count(staged.rows() + " WHERE "
                                        + Sql.any(wordy, column -> column + " = " + Sql.literal(mark)))
                                == 0)
                .toList();
    }

    /** A last row that says "Total", where no other row of its file does, and has a column's sum. */
    private Optional<String> withoutTotals(Staged staged) {
        List<String> texts = texts(staged);
        List<String> numbers = Column.names(staged.columns().stream()
                .filter(column -> column.type().isNumber())
                .toList());
        if (texts.isEmpty() || numbers.isEmpty()) {
            return Optional.empty();
        }
        for (Row last : engine.query("SELECT %s FROM %s LIMIT 1 OFFSET %s"
                .formatted(
                        Sql.names(texts),
                        staged.rows(),
                        Math.max(1, staged.rows().rows() - 1)))) {
            for (int index = 0; index < texts.size(); index++) {
                if (TOTAL.matcher(last.text(index)).matches()) {
                    String kept = Sql.name(texts.get(index)) + " IS DISTINCT FROM " + Sql.literal(last.text(index));
                    String addsUp = Sql.any(
                            numbers,
                            number -> "sum(CASE WHEN %1$s THEN %2$s END) = sum(CASE WHEN NOT (%1$s) THEN %2$s END)"
                                    .formatted(kept, Sql.name(number)));
                    if (engine.row("SELECT %s FROM %s".formatted(addsUp, staged.rows()))
                            .isTrue(0)) {
                        return Optional.of(kept);
                    }
                }
            }
        }
        return Optional.empty();
    }
}

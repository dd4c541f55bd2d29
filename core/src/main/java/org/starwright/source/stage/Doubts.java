package org.starwright.source.stage;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.starwright.engine.Row;
import org.starwright.engine.Scratch;
import org.starwright.source.RawRow;
import org.starwright.source.part.Cells;
import org.starwright.source.part.RecordPart;
import org.starwright.sql.Column;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;

/** Words what was read by the rules, but is probably not what the file's author meant. */
final class Doubts {
    private static final Pattern TOTAL =
            Pattern.compile("(?i)(grand |sub-?)?totals?:?|sum:?|(gesamt|summe|totale|totaal):?");

    /** Totals come from spreadsheets and reports, which hold no more rows than this. */
    private static final long MOST_SHEET_ROWS = 1 << 20;

    private final StagedRows staged;
    private final String object;

    /** What to say about a row, once it has been found in its source. */
    private final SortedMap<Long, List<String>> byRow = new TreeMap<>();

    private final List<String> warnings = new ArrayList<>();

    private Doubts(StagedRows staged) {
        this.staged = staged;
        this.object = staged.request().object();
    }

    static List<String> of(StagedRows staged, boolean filtered) {
        Doubts doubts = new Doubts(staged);
        if (!filtered) {
            doubts.findTotals();
        }
        for (int input = 0; input < staged.observations().size(); input++) {
            Observations column = staged.observations().get(input);
            if (column.isNew() && staged.settlements().get(input).type().is(SqlType.Kind.TEXT)) {
                column.oddValue().ifPresentOrElse(odd -> doubts.findOdd(column, odd), () -> doubts.noteDivided(column));
            }
        }
        staged.locate(doubts.byRow.keySet().stream().mapToLong(Long::longValue).toArray(), doubts::place);
        return doubts.warnings;
    }

    private void place(long number, RawRow row) {
        byRow.getOrDefault(number, List.of())
                .forEach(doubt -> warnings.add(row.position() + ": " + object + ": " + doubt));
    }

    private void note(long row, String doubt) {
        byRow.computeIfAbsent(row, key -> new ArrayList<>()).add(doubt);
    }

    /** A file's last row is taken for its totals if it has a number, and its only text says so. */
    private void findTotals() {
        List<Long> lastRows = new ArrayList<>();
        long row = 0;
        for (int part = 0; part < staged.parts().size(); part++) {
            long size = staged.partSizes().get(part);
            row += size;
            if (size > 1
                    && mayEndInTotals(part, size)
                    && staged.parts().get(part) instanceof RecordPart records
                    && !records.isSparse()) {
                lastRows.add(row);
            }
        }
        List<String> texts = staged.columns().stream()
                .filter(column -> column.type().is(SqlType.Kind.TEXT))
                .map(Column::name)
                .toList();
        if (lastRows.isEmpty()
                || texts.isEmpty()
                || texts.size() == staged.columns().size()) {
            return;
        }
        for (Row last : staged.engine()
                .query("SELECT %1$s, %2$s FROM %3$s WHERE %1$s IN (%4$s)"
                        .formatted(
                                Scratch.ROW, Sql.names(texts), staged.rows(), Sql.list(lastRows, Object::toString)))) {
            List<Integer> filled = IntStream.rangeClosed(1, texts.size())
                    .filter(column -> last.get(column) != null)
                    .boxed()
                    .toList();
            String label = filled.size() == 1 ? Cells.trim(last.text(filled.get(0))) : "";
            if (TOTAL.matcher(label).matches()) {
                note(
                        last.number(0),
                        "the last row looks like a row of totals, and is loaded like any other. To leave it out, add where: \"%s is distinct from '%s'\"."
                                .formatted(texts.get(filled.get(0) - 1), label));
            }
        }
    }

    private boolean mayEndInTotals(int part, long size) {
        List<String> last = staged.lastRows().get(part);
        return last == null
                ? size <= MOST_SHEET_ROWS
                : last.stream().anyMatch(cell -> TOTAL.matcher(Cells.trim(cell)).matches());
    }

    private void findOdd(Observations column, OddValues.Finding finding) {
        String name = column.input().name();
        Row first = staged.engine()
                .row("SELECT min(%s) FROM %s WHERE %s = %s"
                        .formatted(Scratch.ROW, staged.rows(), Sql.name(name), Sql.literal(finding.odd())));
        if (first.get(0) != null) {
            note(
                    first.number(0),
                    ("column %s is kept as text, because '%s' is not a %s as most of its values are. Declare its type under"
                                    + " 'columns', and then list what means no value in read: { nulls: [...] }, or leave the"
                                    + " row out with 'where'.")
                            .formatted(
                                    column.input().source(),
                                    finding.odd().lines().findFirst().orElse(""),
                                    finding.usual().name().toLowerCase(Locale.ROOT)));
        }
    }

    private void noteDivided(Observations column) {
        column.byPart().entrySet().stream()
                .filter(seen -> seen.getValue().evidence().isDividedOnly())
                .findFirst()
                .ifPresent(seen -> warnings.add(
                        "%s: %s: column %s is kept as text, because %s. Declare its type under 'columns' to see which."
                                .formatted(
                                        staged.parts().get(seen.getKey()).label(),
                                        object,
                                        column.input().source(),
                                        Explanations.division(seen.getValue()
                                                .evidence()
                                                .layouts()
                                                .isEmpty()))));
    }
}

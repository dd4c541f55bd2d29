package org.starwright.source.workbook;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;
import org.jspecify.annotations.Nullable;
import org.starwright.error.Position;
import org.starwright.source.Part;
import org.starwright.source.part.Cells;
import org.starwright.source.part.FileRequest;
import org.starwright.source.part.ListedPart;
import org.starwright.source.part.RecordPart;
import org.starwright.source.part.Records;
import org.starwright.source.part.TableHead;
import org.starwright.source.part.Traits;
import org.starwright.sql.Sql;

/**
 * A sheet whose header has been found.
 *
 * @param withFractions the fields in which a number cell with a fraction has been met so far
 */
record SheetPart(FileRequest request, int sheet, long headerRow, TableHead head, Set<Integer> withFractions)
        implements RecordPart {
    private static final int MOST_COVER_LINES = 10;
    private static final int LEAST_SENTENCE_WORDS = 3;

    static Part of(FileRequest request) {
        Integer stated = request.options().headerRow();
        Part cover = null;
        for (int sheet : candidates(request)) {
            List<TableHead.Line> lines = new ArrayList<>();
            Set<Integer> withFractions = new HashSet<>();
            try (SheetRows rows = new SheetRows(request, sheet, stated == null ? 0 : stated - 1, withFractions)) {
                while (lines.size() < TableHead.ROWS_NEEDED && rows.next()) {
                    lines.add(rows.line());
                }
            }
            if (!lines.isEmpty()) {
                TableHead head = TableHead.of(padded(lines), stated != null);
                long headerRow = lines.get(head.index()).number();
                if (head.columns().size() > FileRequest.MOST_COLUMNS) {
                    throw request.tooManyColumns(headerRow);
                }
                Part part = new SheetPart(request, sheet, headerRow, head, withFractions);
                if (stated != null || !isCover(lines)) {
                    return part;
                }
                cover = Objects.requireNonNullElse(cover, part);
            } else if (stated != null) {
                throw request.refusal(
                        0, "the sheet ends before row " + stated + ".", "Check read: { header_row, sheet }.");
            }
        }
        return Objects.requireNonNullElse(cover, ListedPart.empty(request.file().label()));
    }

    /** A few lone sentences introduce a workbook, and are not its table. */
    private static boolean isCover(List<TableHead.Line> lines) {
        return lines.size() <= MOST_COVER_LINES
                && lines.stream()
                        .allMatch(line -> line.reach() == line.start() + 1
                                && Cells.trim(line.cells().get(line.start())).split(" ", -1).length
                                        >= LEAST_SENTENCE_WORDS);
    }

    /** A sheet leaves out the empty cells at a row's end. */
    private static List<TableHead.Line> padded(List<TableHead.Line> lines) {
        int width = lines.stream().mapToInt(TableHead.Line::reach).max().orElse(0);
        return lines.stream()
                .map(line -> new TableHead.Line(
                        line.number(),
                        Stream.concat(line.cells().stream(), Stream.generate(() -> ""))
                                .limit(width)
                                .toList()))
                .toList();
    }

    /** The sheet of that name, or else of that number; with neither stated, all visible ones. */
    private static List<Integer> candidates(FileRequest request) {
        List<Sheet> sheets;
        try (ReadableWorkbook workbook = SheetRows.open(request)) {
            sheets = workbook.getSheets().toList();
        } catch (IOException e) {
            throw request.unreadable(e);
        }
        String wanted = request.options().sheet();
        if (wanted == null) {
            return sheets.stream()
                    .filter(sheet -> sheet.getVisibility() == SheetVisibility.VISIBLE)
                    .map(Sheet::getIndex)
                    .toList();
        }
        return Stream.concat(
                        sheets.stream().filter(sheet -> sheet.getName().strip().equalsIgnoreCase(wanted.strip())),
                        sheets.stream()
                                .filter(sheet ->
                                        String.valueOf(sheet.getIndex() + 1).equals(wanted)))
                .findFirst()
                .map(sheet -> List.of(sheet.getIndex()))
                .orElseThrow(() -> request.refusal(
                        0,
                        "the workbook has no sheet '" + wanted + "'.",
                        "Its sheets are: " + Sql.list(sheets, Sheet::getName) + ". Name one in read: { sheet }."));
    }

    @Override
    public String label() {
        return request.file().label();
    }

    @Override
    public List<String> columns() {
        return head.columns();
    }

    @Override
    public boolean isSparse() {
        return false;
    }

    @Override
    public Traits traits(int column) {
        boolean known = withFractions.contains(head.firstField() + column);
        return new Traits(
                Traits.Quoting.NONE, known ? Character.valueOf(SheetRows.decimalMark(request)) : null, false, true);
    }

    @Override
    public Records open() {
        SheetRows rows = new SheetRows(request, sheet, headerRow, withFractions);
        return new Records() {
            @Override
            public boolean next() {
                return rows.next();
            }

            @Override
            public Position position() {
                return new Position(label(), rows.line().number());
            }

            @Override
            public @Nullable String problem() {
                TableHead.Line line = rows.line();
                return line.start() < head.firstField()
                                || line.reach() > head.firstField() + columns().size()
                        ? "the row has a value in a column that the header does not name. Name the column."
                        : null;
            }

            @Override
            public @Nullable String cell(int column) {
                List<String> cells = rows.line().cells();
                return head.firstField() + column < cells.size() ? cells.get(head.firstField() + column) : null;
            }

            @Override
            public String text() {
                return Cells.line(rows.line().cells());
            }

            @Override
            public void close() {
                rows.close();
            }
        };
    }
}

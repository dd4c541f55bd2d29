package org.starwright.source.workbook;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Row;
import org.jspecify.annotations.Nullable;
import org.starwright.source.part.FileRequest;
import org.starwright.source.part.TableHead;

/** Streams the rows of a sheet that are not empty, as text. */
final class SheetRows implements AutoCloseable {
    private final FileRequest request;
    private final ReadableWorkbook workbook;
    private final Iterator<Row> rows;
    private final CellTexts texts;
    private final long afterRow;
    private final Set<Integer> withFractions;
    private TableHead.Line line = new TableHead.Line(0, List.of());

    SheetRows(FileRequest request, int sheet, long afterRow, Set<Integer> withFractions) {
        this.request = request;
        this.afterRow = afterRow;
        this.withFractions = withFractions;
        this.workbook = open(request);
        this.texts = new CellTexts(workbook.isDate1904(), decimalMark(request));
        try {
            this.rows = workbook.getSheet(sheet).orElseThrow().openStream().iterator();
        } catch (IOException | RuntimeException e) {
            close();
            throw UnpackedSize.notAWorkbook(request);
        }
    }

    static ReadableWorkbook open(FileRequest request) {
        try {
            return new ReadableWorkbook(request.file().path().toFile(), new ReadingOptions(true, true));
        } catch (IOException | RuntimeException e) {
            throw UnpackedSize.notAWorkbook(request);
        }
    }

    /** Number cells are written with the mark that the model states for numbers stored as text. */
    static char decimalMark(FileRequest request) {
        return Objects.requireNonNullElse(request.options().decimal(), '.');
    }

    boolean next() {
        for (Row row = nextRow(); row != null; row = nextRow()) {
            if (row.getRowNum() > afterRow) {
                List<String> cells = new ArrayList<>(row.getCellCount());
                for (Cell cell : row) {
                    cells.add(cell == null ? "" : texts.of(cell, () -> withFractions.add(cells.size())));
                }
                line = new TableHead.Line(row.getRowNum(), cells);
                if (line.reach() > 0) {
                    return true;
                }
            }
        }
        return false;
    }

    /** The library reports damage by unchecked exceptions of many kinds. */
    private @Nullable Row nextRow() {
        try {
            return rows.hasNext() ? rows.next() : null;
        } catch (RuntimeException e) {
            throw UnpackedSize.notAWorkbook(request);
        }
    }

    TableHead.Line line() {
        return line;
    }

    @Override
    public void close() {
        try {
            workbook.close();
        } catch (IOException e) {
            throw request.unreadable(e);
        }
    }
}

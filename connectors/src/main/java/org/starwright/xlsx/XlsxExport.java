package org.starwright.xlsx;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.starwright.engine.Row;
import org.starwright.export.ExportFormat;
import org.starwright.export.UnfitValue;
import org.starwright.model.Export;
import org.starwright.sql.Column;
import org.starwright.sql.SqlType;

/** Writes a workbook of one sheet. Text is written as text, so it is never taken for a formula. */
public final class XlsxExport implements ExportFormat {
    private static final int LONGEST_SHEET_NAME = 31;
    private static final int LONGEST_TEXT = 32_767;
    private static final int MOST_DIGITS = 15;
    private static final int FLUSH_ROWS = 1000;
    private static final int QUICK_COMPRESSION = 1;
    private static final double DAY_MILLIS = 86_400_000;
    private static final LocalDate FIRST_DAY = LocalDate.of(1900, 1, 1);

    /** Spreadsheets count a 29 February 1900 before this day. */
    private static final LocalDate AFTER_FALSE_LEAP_DAY = LocalDate.of(1900, 3, 1);

    private static final Pattern NOT_IN_XML = Pattern.compile("[\\x00-\\x08\\x0B\\x0C\\x0E-\\x1F\\uFFFE\\uFFFF]");

    /** What a spreadsheet would take for an escaped character. */
    private static final Pattern LIKE_ESCAPE = Pattern.compile("_(?=x\\p{XDigit}{4}_)");

    @Override
    public Export.Format format() {
        return Export.Format.XLSX;
    }

    @Override
    public Writer open(Path file, String name, List<Column> columns, ZoneId zone) throws IOException {
        if (columns.size() > Worksheet.MAX_COLS) {
            throw new IOException("a sheet has at most " + Worksheet.MAX_COLS + " columns");
        }
        return new Sheet(new BufferedOutputStream(Files.newOutputStream(file)), name, columns);
    }

    private static final class Sheet implements Writer {
        private final OutputStream output;
        private final Workbook workbook;
        private final Worksheet sheet;
        private final List<Column> columns;
        private int line;

        Sheet(OutputStream output, String name, List<Column> columns) {
            this.output = output;
            this.columns = columns;
            this.workbook = new Workbook(output, "Starwright", null);
            workbook.setCompressionLevel(QUICK_COMPRESSION);
            this.sheet = workbook.newWorksheet(name.substring(0, Math.min(name.length(), LONGEST_SHEET_NAME)));
            sheet.freezePane(0, 1);
            for (int index = 0; index < columns.size(); index++) {
                Column column = columns.get(index);
                int least = column.type().is(SqlType.Kind.TIMESTAMP)
                                || column.type().is(SqlType.Kind.TEXT)
                        ? 20
                        : 12;
                sheet.width(
                        index,
                        Math.min(
                                Worksheet.MAX_COL_WIDTH,
                                Math.max(least, column.name().length() + 2)));
                text(index, column.name());
                sheet.style(0, index).bold().set();
            }
        }

        @Override
        public void write(Row row) throws IOException {
            if (++line >= Worksheet.MAX_ROWS) {
                throw new IOException(
                        "a sheet holds at most %s rows under its header. Export a view of fewer, or choose another format"
                                .formatted(Worksheet.MAX_ROWS - 1));
            }
            for (int index = 0; index < columns.size(); index++) {
                Object value = row.get(index);
                if (value != null) {
                    cell(index, value);
                }
            }
            if (line % FLUSH_ROWS == 0) {
                sheet.flush();
            }
        }

        private void cell(int index, Object value) {
            if (value instanceof Boolean flag) {
                sheet.value(line, index, flag);
            } else if (value instanceof Double number) {
                require(Double.isFinite(number), index, value, "is no number in xlsx");
                sheet.value(line, index, number);
            } else if (value instanceof Number number) {
                BigDecimal exact =
                        number instanceof BigDecimal decimal ? decimal : BigDecimal.valueOf(number.longValue());
                require(
                        exact.stripTrailingZeros().precision() <= MOST_DIGITS,
                        index,
                        value,
                        "has more than the " + MOST_DIGITS + " digits that a spreadsheet keeps");
                sheet.value(line, index, number);
            } else if (value instanceof LocalDate date) {
                moment(index, days(index, date, value), "yyyy-mm-dd");
            } else if (value instanceof LocalDateTime time) {
                moment(
                        index,
                        days(index, time.toLocalDate(), value) + share(index, time.toLocalTime(), value),
                        "yyyy-mm-dd hh:mm:ss");
            } else if (value instanceof LocalTime time) {
                moment(index, share(index, time, value), "hh:mm:ss");
            } else {
                text(index, value.toString());
            }
        }

        private void text(int index, String text) {
            require(
                    text.length() <= LONGEST_TEXT,
                    index,
                    text,
                    "is longer than the " + LONGEST_TEXT + " characters of a cell");
            require(!NOT_IN_XML.matcher(text).find(), index, text, "holds a control character, which xlsx cannot");
            sheet.inlineString(line, index, LIKE_ESCAPE.matcher(text).replaceAll("_x005F_"));
        }

        private void moment(int index, double serial, String format) {
            sheet.value(line, index, serial);
            sheet.style(line, index).format(format).set();
        }

        private double days(int index, LocalDate date, Object value) {
            require(
                    !date.isBefore(FIRST_DAY) && date.getYear() <= 9999,
                    index,
                    value,
                    "lies outside the years of xlsx, 1900 to 9999");
            return (double) (ChronoUnit.DAYS.between(FIRST_DAY, date) + (date.isBefore(AFTER_FALSE_LEAP_DAY) ? 1 : 2));
        }

        private double share(int index, LocalTime time, Object value) {
            require(
                    time.equals(time.truncatedTo(ChronoUnit.MILLIS)),
                    index,
                    value,
                    "is finer than the milliseconds of xlsx");
            return ChronoUnit.MILLIS.between(LocalTime.MIDNIGHT, time) / DAY_MILLIS;
        }

        private void require(boolean fits, int index, Object value, String reason) {
            if (!fits) {
                throw new UnfitValue(columns.get(index).name(), value, reason);
            }
        }

        @Override
        public void finish() throws IOException {
            workbook.finish();
        }

        @Override
        public void close() throws IOException {
            output.close();
        }
    }
}

package org.starwright.benchmarks;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;

/** Writes generated sales as a workbook, with real numbers and dates and with shared strings, as Excel would. */
final class SalesWorkbook {
    private static final int ROWS_AT_ONCE = 10_000;

    private SalesWorkbook() {}

    static void write(Path csv, Path xlsx) throws IOException {
        try (BufferedReader lines = Files.newBufferedReader(csv);
                OutputStream file = Files.newOutputStream(xlsx);
                Workbook workbook = new Workbook(file, "Starwright benchmarks", "1.0")) {
            Worksheet sheet = workbook.newWorksheet("sales");
            int row = 0;
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                String[] cells = line.split(",", -1);
                for (int column = 0; column < cells.length; column++) {
                    write(sheet, row, column, cells[column]);
                }
                if (++row % ROWS_AT_ONCE == 0) {
                    sheet.flush();
                }
            }
        }
    }

    private static void write(Worksheet sheet, int row, int column, String cell) {
        if (!Character.isDigit(cell.charAt(0))) {
            sheet.value(row, column, cell);
        } else if (cell.contains("-")) {
            sheet.value(row, column, LocalDate.parse(cell));
            sheet.style(row, column).format("yyyy-mm-dd").set();
        } else {
            sheet.value(row, column, new BigDecimal(cell));
        }
    }
}

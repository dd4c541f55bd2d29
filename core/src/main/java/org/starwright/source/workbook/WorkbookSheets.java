package org.starwright.source.workbook;

import java.io.IOException;
import java.util.List;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;
import org.starwright.source.part.FileRequest;

/** Lists a workbook's sheets. */
public final class WorkbookSheets {
    private WorkbookSheets() {}

    public static List<String> visible(FileRequest request) {
        try {
            UnpackedSize.check(request);
            try (ReadableWorkbook workbook = SheetRows.open(request)) {
                return workbook.getSheets()
                        .filter(sheet -> sheet.getVisibility() == SheetVisibility.VISIBLE)
                        .map(Sheet::getName)
                        .toList();
            }
        } catch (IOException e) {
            throw request.unreadable(e);
        }
    }
}

package org.starwright.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.starwright.model.ReadOptions;

class WorkbookTest extends ReadingTest {
    private static final String RELATIONSHIP = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    private static final String TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.";

    @Test
    void readsCellsAsTheSheetShowsThem() throws IOException {
        Reading.Result result = reading.stage(workbook(false, """
                'Staff

                'Day|'At|'Time|'Share|'Zip|'Count|'Flag|'Result
                45355@1|45355.5@2|0.25@3|1.234|1234@4|'12|?1|!#N/A

                59@1|45356@2|0.5@3|0.30000000000000004|90210@4|3|?0"""));
        assertThat(result.types())
                .isEqualTo(
                        "day date, at timestamp, time time, share decimal(18,3), zip text, count integer, flag boolean, result text");
        assertThat(result.rows())
                .containsExactly(
                        "2024-03-04|2024-03-04 12:00:00|06:00:00|1.234|01234|12|true|#N/A",
                        "1900-02-28|2024-03-05 00:00:00|12:00:00|0.300|90210|3|false|");
    }

    @Test
    void readsEscapedCharacters() throws IOException {
        assertThat(reading.stage(workbook(false, "'Id|'Note\n1|'a_x0009_b\n2|'_x005F_x0041_"))
                        .rows())
                .containsExactly("1|a\tb", "2|_x0041_");
    }

    @Test
    void choosesASheetAndKnowsBothDateSystems() throws IOException {
        reading.options = new ReadOptions(null, null, null, "sheet2", null, List.of(), false);
        reading.declare("day", "date", "dd/MM/yyyy", false);
        Reading.Result result = reading.stage(workbook(true, "'other\n1", "'day\n0@1\n'03/04/2024\n'soon"));
        assertThat(result.rows()).containsExactly("1904-01-01", "2024-04-03");
        assertThat(result.badLines()).containsExactly(4);
        assertThatThrownBy(() -> workbook(false, "'a")).hasMessageContainingAll("no sheet 'sheet2'", "Sheet1");
    }

    @Test
    void passesOverACoverSheetButNotOverAList() throws IOException {
        assertThat(workbook(false, "'Exported from the shop", "'a|'b\n1|2").columns())
                .containsExactly("a", "b");
        assertThat(workbook(false, "'name\n'Ann", "'a|'b\n1|2").columns()).containsExactly("name");
    }

    @Test
    void refusesWhatIsNoWorkbookOrUnpacksTooFar() {
        assertThatThrownBy(() -> reading.file("t.xlsx", "a,b\n"))
                .hasMessageContainingAll("t.xlsx", "not a readable xlsx");
        assertThatThrownBy(() -> workbook(false, "'" + "x".repeat(33 << 20))).hasMessageContaining("too large");
    }

    /** A sheet is lines of cells between bars: {@code 'text}, {@code ?boolean}, {@code !error} or {@code number@style}. */
    private Part workbook(boolean from1904, String... sheets) throws IOException {
        Map<String, String> entries = new LinkedHashMap<>();
        StringBuilder names = new StringBuilder();
        StringBuilder links = new StringBuilder();
        for (int number = 1; number <= sheets.length; number++) {
            names.append("<sheet name='Sheet%1$s' sheetId='%1$s' r:id='s%1$s'/>".formatted(number));
            links.append("<Relationship Id='s%1$s' Type='%2$s/worksheet' Target='worksheets/sheet%1$s.xml'/>"
                    .formatted(number, RELATIONSHIP));
            entries.put("xl/worksheets/sheet" + number + ".xml", sheet(sheets[number - 1]));
        }
        entries.put("[Content_Types].xml", """
                <Types><Override PartName='/xl/workbook.xml' ContentType='%1$ssheet.main+xml'/>
                <Override PartName='/xl/styles.xml' ContentType='%1$sstyles+xml'/></Types>""".formatted(TYPE));
        entries.put("xl/_rels/workbook.xml.rels", "<Relationships>" + links + "</Relationships>");
        entries.put(
                "xl/workbook.xml",
                "<workbook xmlns:r='%s'><workbookPr date1904='%s'/><sheets>%s</sheets></workbook>"
                        .formatted(RELATIONSHIP, from1904 ? 1 : 0, names));
        entries.put("xl/styles.xml", """
                <styleSheet><numFmts><numFmt numFmtId='164' formatCode='[$-409]d\\ mmm\\ yyyy\\ hh:mm'/>
                <numFmt numFmtId='165' formatCode='00000'/></numFmts><cellXfs><xf numFmtId='0'/><xf numFmtId='14'/>
                <xf numFmtId='164'/><xf numFmtId='20'/><xf numFmtId='165'/></cellXfs></styleSheet>""");
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream archive = new ZipOutputStream(bytes)) {
            for (Map.Entry<String, String> entry : entries.entrySet()) {
                archive.putNextEntry(new ZipEntry(entry.getKey()));
                archive.write(entry.getValue().getBytes(StandardCharsets.UTF_8));
            }
        }
        return reading.file("t.xlsx", bytes.toByteArray());
    }

    private static String sheet(String content) {
        StringBuilder xml = new StringBuilder("<worksheet><sheetData>");
        int row = 0;
        for (String line : content.lines().toList()) {
            xml.append("<row r='").append(++row).append("'>");
            char column = 'A';
            for (String cell : line.isEmpty() ? List.<String>of() : List.of(line.split("\\|"))) {
                String[] styled = (cell + "@0").split("@", -1);
                xml.append("<c r='%s%s' ".formatted(column++, row))
                        .append(
                                switch (cell.charAt(0)) {
                                    case '\'' -> "t='inlineStr'><is><t>" + cell.substring(1) + "</t></is></c>";
                                    case '?' -> "t='b'><v>" + cell.substring(1) + "</v></c>";
                                    case '!' -> "t='e'><v>" + cell.substring(1) + "</v></c>";
                                    default -> "s='" + styled[1] + "'><v>" + styled[0] + "</v></c>";
                                });
            }
            xml.append("</row>");
        }
        return xml + "</sheetData></worksheet>";
    }
}

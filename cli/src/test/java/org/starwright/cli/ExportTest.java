package org.starwright.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.scudata.dm.BFileReader;
import com.scudata.dm.FileObject;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.starwright.sql.Sql;

class ExportTest {
    private static final String VALUES = """
            select n, n * -99999999 as whole, (n / 8)::decimal(12,3) as amount, n / 64 as ratio, n % 2 = 0 as even,
              ['=1+1', '007', 'Łódź \\"<&>\\", x', 'a' || chr(10) || 'b', '1.50', null][n % 6 + 1] as text,
              date '1900-01-01' + (n * 59)::int as day, timestamp '1999-01-31 12:00:00.125' + to_days(n::int) as moment,
              time '00:00:01' + to_minutes(n) as clock
            from range(1500) r(n)""".replace("\n", " ");

    @TempDir
    Path folder;

    private Sandbox exporting(String query, String file) throws IOException {
        return new Sandbox(folder)
                .write(
                        "starwright.yaml",
                        "timezone: Asia/Kolkata\ntables: { t: { sql: \"%s\" } }\nexports: [{ object: t, file: %s }]"
                                .formatted(query, file));
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "tsv.gz", "parquet", "json", "jsonl", "xlsx", "btx"})
    void everyValueComesBack(String extension) throws IOException {
        Sandbox project = exporting(VALUES, "out/t." + extension);
        project.ok("run");
        Sandbox reader = new Sandbox(folder.resolve("out"))
                .write(
                        "starwright.yaml",
                        "timezone: Asia/Kolkata\ntables: { t: { file: t.%s, columns: { ratio: double, amount: 'decimal(12,3)' } } }"
                                .formatted(extension));
        reader.ok("run");
        assertThat(reader.rows("select * from t order by n")).isEqualTo(project.rows("select * from t order by n"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "parquet", "xlsx", "btx"})
    void anEmptyTableKeepsItsColumns(String extension) throws IOException {
        exporting("select 1 as a, 2 as b where false", "out/t." + extension).ok("run");
        Sandbox reader = new Sandbox(folder.resolve("out"))
                .write("starwright.yaml", "tables: { t: { file: t." + extension + " } }");
        reader.ok("run");
        assertThat(reader.rows("select count(a) + count(b) from t")).containsExactly("0");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            xlsx | 1234567890123456                          | 15 digits
            xlsx | date '1899-12-31'                         | 1900 to 9999
            xlsx | repeat('x', 32768)                        | 32767
            xlsx | concat('a', chr(7))                        | control character
            btx  | timestamp '2024-01-01 00:00:00.000001'    | milliseconds
            json | 'nan'::double                             | no number
            """)
    void aValueThatDoesNotFitLeavesTheOldFile(String extension, String value, String reason) throws IOException {
        Sandbox project =
                exporting("select " + value + " as v", "t." + extension).write("t." + extension, "old");
        assertThat(project.expect(1, "run")).contains("starwright.yaml:3", "column v", reason, "inserted");
        assertThat(project.read("t." + extension)).isEqualTo("old");
        assertThat(folder.toFile().list())
                .containsExactlyInAnyOrder("starwright.yaml", "warehouse.duckdb", "t." + extension);
    }

    @Test
    void longNumbersKeepTheirDigits() throws IOException {
        Sandbox project = new Sandbox(folder).write("starwright.yaml", """
                tables: { t: { rows: [{ n: 9007199254740993, d: 12345678901234567890.123456789 }] } }
                views: { v: "select sum(n) as n, max(d) as d from t" }
                exports: [{ object: v, file: v.json }, { object: v, file: v.parquet }]
                """);
        project.ok("run");
        assertThat(project.read("v.json")).contains("9007199254740993", "12345678901234567890.123456789");
        assertThat(project.rows("select * from read_parquet("
                        + Sql.literal(folder.resolve("v.parquet").toString()) + ")"))
                .containsExactly("9007199254740993,12345678901234567890.123456789");
    }

    @Test
    void textIsNoFormula() throws IOException {
        Sandbox project = exporting(
                "select '=1+1' as v, -2 as n, '_x0041_' as e",
                "t.xlsx }, { object: t, file: t.csv, spreadsheet: true }, { object: t, file: plain.csv");
        project.ok("run");
        assertThat(project.read("t.csv")).isEqualTo("\ufeffv,n,e\n'=1+1,-2,_x0041_\n");
        assertThat(project.read("plain.csv")).isEqualTo("v,n,e\n=1+1,-2,_x0041_\n");
        try (ZipFile workbook = new ZipFile(folder.resolve("t.xlsx").toFile())) {
            assertThat(new String(
                            workbook.getInputStream(workbook.getEntry("xl/worksheets/sheet1.xml"))
                                    .readAllBytes(),
                            StandardCharsets.UTF_8))
                    .contains("=1+1", "_x005F_x0041_")
                    .doesNotContain("<f>");
        }
    }

    @Test
    void isWrittenOnlyWhenItIsBehind() throws IOException {
        Sandbox project = new Sandbox(folder)
                .write("t.csv", "n\n1\n")
                .write("out", "in the way")
                .write("starwright.yaml", """
                tables: { t: { file: t.csv } }
                views: { v: select n * 2 as n from t }
                exports: [{ object: v, file: out/v.csv }]
                """);
        Path file = folder.resolve("out/v.csv");
        project.ok("deploy");
        assertThat(project.expect(1, "run")).contains("out/v.csv");
        Files.delete(folder.resolve("out"));
        project.ok("run");
        FileTime written = Files.getLastModifiedTime(file);
        assertThat(project.ok("run")).doesNotContain("Export");
        assertThat(Files.getLastModifiedTime(file)).isEqualTo(written);
        Files.delete(file);
        project.ok("run");
        assertThat(file).hasContent("n\n2");
        project.write("t.csv", "n\n5\n").ok("run");
        assertThat(file).hasContent("n\n10");
        project.ok("undo");
        assertThat(file).hasContent("n\n2");
    }

    @Test
    void esProcReadsAnEnumeration() throws IOException {
        new Sandbox(folder).write("starwright.yaml", """
                tables: { staff: { rows: [{ unit: Sales }, { unit: Öl }, { unit: IT }, { unit: IT }] } }
                enumerations: { units: { of: [staff.unit], index: unit_id, value: unit } }
                exports: [{ object: units, file: UNITS.btx }]
                """).ok("run");
        BFileReader reader =
                new BFileReader(new FileObject(folder.resolve("UNITS.btx").toString()));
        reader.open();
        List<List<Object>> records = new ArrayList<>();
        for (Object[] values = new Object[2]; reader.readRecord(values); ) {
            records.add(List.of(values));
        }
        assertThat(reader.getFileDataStruct().getFieldNames()).containsExactly("unit_id", "unit");
        reader.close();
        assertThat(records).containsExactly(List.of(1, "IT"), List.of(2, "Sales"), List.of(3, "Öl"));
    }

    @Test
    void aCutOffBtxFileIsRefused() throws IOException {
        exporting("select * from range(100) r(n)", "out/t.btx").ok("run");
        Path file = folder.resolve("out/t.btx");
        byte[] whole = Files.readAllBytes(file);
        Sandbox reader = new Sandbox(folder.resolve("out")).write("starwright.yaml", "tables: { t: { file: t.btx } }");
        for (int length : new int[] {3, 30, whole.length - 1, whole.length - 2}) {
            Files.write(file, Arrays.copyOf(whole, length));
            assertThat(reader.expect(1, "run")).contains("t.btx", "cannot be read as BTX");
        }
    }
}

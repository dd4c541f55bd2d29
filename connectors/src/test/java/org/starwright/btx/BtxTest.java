package org.starwright.btx;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Objects;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.starwright.engine.Row;
import org.starwright.export.ExportFormat;
import org.starwright.model.ReadOptions;
import org.starwright.source.SourceFile;
import org.starwright.source.part.FileRequest;
import org.starwright.sql.Column;
import org.starwright.sql.SqlType;
import org.starwright.sql.Values;

class BtxTest {
    @Provide
    Arbitrary<List<Object>> values() {
        Arbitrary<Long> days = Arbitraries.longs()
                .between(
                        LocalDate.of(1583, 1, 1).toEpochDay(),
                        LocalDate.of(9999, 12, 31).toEpochDay());
        Arbitrary<Long> millis = Arbitraries.oneOf(
                Arbitraries.longs().between(0, 86_399_999),
                Arbitraries.longs().between(0, 86_399).map(second -> second * 1000));
        return Arbitraries.<Object>oneOf(
                        Arbitraries.longs(),
                        Arbitraries.strings().excludeChars('\ud800').ofMaxLength(40),
                        Arbitraries.strings().withChars("0123456789ABCDEF").ofMaxLength(40),
                        Arbitraries.longs()
                                .map(Double::longBitsToDouble)
                                .filter(number -> Double.isFinite(number) && (number <= 0 || number > 1e-200)),
                        Arbitraries.integers().map(number -> number * 0.01),
                        Arbitraries.integers().between(0, 99_999).map(number -> number * 0.0001 + 1e-11),
                        Arbitraries.longs()
                                .flatMap(digits -> Arbitraries.integers()
                                        .between(-5, 30)
                                        .map(scale -> BigDecimal.valueOf(digits, scale))),
                        days.map(LocalDate::ofEpochDay),
                        Arbitraries.longs().between(-40_000, 20_000).map(LocalDate::ofEpochDay),
                        millis.map(milli -> LocalTime.ofNanoOfDay(milli * 1_000_000)),
                        days.flatMap(day -> millis.map(milli ->
                                LocalDate.ofEpochDay(day).atStartOfDay().plusNanos(milli * 1_000_000))))
                .list()
                .ofSize(200);
    }

    @Property(tries = 50, seed = "7")
    void noValueChanges(@ForAll("values") List<Object> values) throws IOException {
        Path file = Files.createTempDirectory("btx").resolve("t.btx");
        try {
            try (ExportFormat.Writer writer =
                    new BtxExport().open(file, "t", List.of(new Column("v", SqlType.TEXT)), ZoneOffset.UTC)) {
                for (Object value : values) {
                    writer.write(new Row(List.of(value)));
                }
                writer.finish();
            }
            try (BtxRecords records = new BtxRecords(
                    new FileRequest("t", new SourceFile(file, "t.btx", Files.size(file), 0), ReadOptions.NONE))) {
                for (Object value : values) {
                    assertThat(records.next()).isTrue();
                    if (value instanceof Double number) {
                        assertThat(Double.parseDouble(records.cell(0))).isEqualTo(number.doubleValue());
                    } else {
                        assertThat(records.cell(0))
                                .isEqualTo(
                                        value instanceof LocalDateTime time
                                                ? time.toInstant(ZoneOffset.UTC).toString()
                                                : Values.text(value));
                    }
                }
                assertThat(records.next()).isFalse();
            }
        } finally {
            Files.deleteIfExists(file);
            Files.delete(Objects.requireNonNull(file.getParent()));
        }
    }
}

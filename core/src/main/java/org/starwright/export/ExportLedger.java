package org.starwright.export;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.starwright.engine.Engine;
import org.starwright.engine.TableName;
import org.starwright.model.Export;
import org.starwright.model.Model;
import org.starwright.sql.Sql;
import org.starwright.state.PrivateSchema;

/** What the warehouse remembers of the files that it has exported. */
public final class ExportLedger {
    private static final TableName TABLE = PrivateSchema.table("exports");

    private final Engine engine;
    private final Map<String, Entry> entries = new TreeMap<>();

    /**
     * One file.
     *
     * @param content what its object and options were when it was written
     * @param stamp its size and time then
     */
    private record Entry(String content, String stamp) {}

    public ExportLedger(Engine engine) {
        this.engine = engine;
        if (engine.tables().contains(TABLE)) {
            engine.stream(
                    "SELECT file, content, stamp FROM " + TABLE,
                    row -> entries.put(row.text(0), new Entry(row.text(1), row.text(2))));
        }
    }

    /** Whether the file is still as it was written. */
    boolean isUntouched(Export export) throws IOException {
        Entry entry = entries.get(export.label());
        return entry != null
                && Files.isRegularFile(export.file())
                && entry.stamp().equals(stamp(export.file()));
    }

    boolean isCurrent(Export export, String content) throws IOException {
        return isUntouched(export)
                && Objects.requireNonNull(entries.get(export.label())).content().equals(content);
    }

    void note(Export export, String content) throws IOException {
        engine.execute("""
                CREATE TABLE IF NOT EXISTS %1$s (file STRING, content STRING, stamp STRING);
                DELETE FROM %1$s WHERE file = %2$s;
                INSERT INTO %1$s VALUES (%2$s, %3$s, %4$s)""".formatted(
                        TABLE, Sql.literal(export.label()), Sql.literal(content), Sql.literal(stamp(export.file()))));
    }

    /** The files that were exported once and still exist, but that the model no longer names. */
    public List<String> abandoned(Model model) {
        return entries.keySet().stream()
                .filter(label -> Files.exists(model.directory().resolve(label)))
                .filter(label -> model.operations().exports().stream()
                        .noneMatch(export -> export.file()
                                .equals(model.directory().resolve(label).normalize())))
                .toList();
    }

    private static String stamp(Path file) throws IOException {
        BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
        return attributes.size() + " " + attributes.lastModifiedTime();
    }
}

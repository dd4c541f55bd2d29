package org.starwright.source.stage;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.starwright.engine.Engine;
import org.starwright.engine.FileScans;
import org.starwright.error.Position;
import org.starwright.error.StarwrightException;
import org.starwright.source.Part;
import org.starwright.source.part.EnginePart;
import org.starwright.source.part.FlawlessFile;
import org.starwright.source.part.RecordPart;
import org.starwright.source.part.Records;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;

/**
 * Makes the parts readable by the engine in few scans. Large flawless files and the engine's own parts are read where
 * they are; all other rows pass through a {@link Spool}, which leaves out those that cannot be parsed.
 */
final class Scans {
    /** Beyond this many changes of layout, copying the files costs less than planning their scans. */
    private static final int MOST_SCANS = 100;

    private static final int ROWS_SAMPLED = 2000;
    private static final int LEAST_ROWS_SAMPLED = 20;
    private static final int ROWS_PER_LATER_SAMPLE = 1021;

    private final Engine engine;
    private final TemporaryFiles temporaryFiles;
    private final List<Part> parts;
    private final List<String> columns;
    private final Sampler sampler;
    private final List<Scan> scans = new ArrayList<>();
    private final List<Path> spools = new ArrayList<>();
    private final List<Optional<FlawlessFile>> flawless;

    /** The first doubtful row of each part. */
    private final Map<Position, String> doubts = new LinkedHashMap<>();

    private final long[] sizes;
    private final long[] unparsed;

    Scans(Engine engine, TemporaryFiles temporaryFiles, List<Part> parts, List<String> columns, Sampler sampler) {
        this.engine = engine;
        this.temporaryFiles = temporaryFiles;
        this.parts = parts;
        this.columns = columns;
        this.sampler = sampler;
        this.sizes = new long[parts.size()];
        this.unparsed = new long[parts.size()];
        this.flawless = parts.parallelStream()
                .map(part -> part instanceof RecordPart records ? records.flawless() : Optional.<FlawlessFile>empty())
                .toList();
        for (int from = 0; from < parts.size(); ) {
            int to = from + 1;
            while (to < parts.size() && layout(to).equals(layout(from))) {
                to++;
            }
            List<Integer> run = IntStream.range(from, to).boxed().toList();
            scans.add(
                    parts.get(from) instanceof EnginePart first
                            ? inEngine(first, run)
                            : isInPlace(from) ? inPlace(run) : spooled(run));
            from = to;
        }
    }

    /** How many first rows of each part are sampled. */
    static int firstRowsSampled(int parts) {
        return Math.max(LEAST_ROWS_SAMPLED, ROWS_SAMPLED / Math.max(1, parts));
    }

    List<Scan> all() {
        return scans;
    }

    /** The rows that a {@link RecordPart} gives. */
    long size(int part) {
        return sizes[part];
    }

    long unparsed(int part) {
        return unparsed[part];
    }

    List<String> doubts(String object) {
        return doubts.entrySet().stream()
                .map(doubt -> doubt.getKey() + ": " + object + ": " + doubt.getValue())
                .toList();
    }

    void deleteSpools() {
        spools.forEach(temporaryFiles::delete);
    }

    private boolean isInPlace(int part) {
        return flawless.get(part).isPresent() && scans.size() < MOST_SCANS;
    }

    /** Equal for parts that one scan can read. */
    private List<Object> layout(int index) {
        if (parts.get(index) instanceof EnginePart part) {
            return part.file() == null ? List.of(index) : List.of(part.file().columns());
        }
        if (!isInPlace(index)) {
            return List.of();
        }
        FlawlessFile file = flawless.get(index).orElseThrow();
        return List.of(
                parts.get(index).columns(),
                file.firstField(),
                file.layout().delimiter(),
                file.layout().fields());
    }

    private Scan inEngine(EnginePart first, List<Integer> run) {
        Map<String, Scan.Field> fields = new HashMap<>();
        first.typed()
                .forEach(column ->
                        fields.put(column.name(), new Scan.Field(Sql.name(column.name()), column.type(), false)));
        EnginePart.Parquet file = first.file();
        if (file == null || run.size() == 1) {
            return new Scan(first.relation(first.query()), String.valueOf(run.get(0)), run, fields);
        }
        List<Path> files = run.stream()
                .map(index -> Objects.requireNonNull(((EnginePart) parts.get(index)).file())
                        .path())
                .toList();
        return new Scan(first.relation(engine.files().parquet(files, file.columns())), partOfFile(run), run, fields);
    }

    private static String partOfFile(List<Integer> run) {
        return run.size() == 1 ? String.valueOf(run.get(0)) : FileScans.FILE + " + " + run.get(0);
    }

    private Scan inPlace(List<Integer> run) {
        List<FlawlessFile> files =
                run.stream().map(index -> flawless.get(index).orElseThrow()).toList();
        BitSet padded = new BitSet();
        for (int index : run) {
            FlawlessFile file = flawless.get(index).orElseThrow();
            sizes[index] = file.rows();
            padded.or(file.padded());
            file.sample().forEach(row -> sampler.see(index, row::get));
        }
        FlawlessFile first = files.get(0);
        Map<String, Scan.Field> fields = new HashMap<>();
        for (String column : parts.get(run.get(0)).columns()) {
            int field = first.firstField() + fields.size();
            fields.put(column, new Scan.Field(FileScans.field(field), SqlType.TEXT, !padded.get(field)));
        }
        FileScans.Delimited layout = new FileScans.Delimited(
                first.layout().delimiter(),
                first.layout().fields(),
                files.stream().anyMatch(file -> file.layout().multiline()),
                files.stream()
                        .mapToInt(file -> file.layout().longestRecord())
                        .max()
                        .orElse(0));
        String select =
                engine.files().delimited(files.stream().map(FlawlessFile::path).toList(), layout);
        return new Scan(Sql.enclosed(select), partOfFile(run), run, fields);
    }

    private Scan spooled(List<Integer> run) {
        try {
            Path file = temporaryFiles.create();
            spools.add(file);
            Spool spool = new Spool(file, columns);
            try (spool) {
                for (int index : run) {
                    copy(index, spool);
                }
            }
            return spool.scan(engine.files());
        } catch (IOException e) {
            throw StarwrightException.system(
                    "A temporary file cannot be written: " + e.getMessage(),
                    "Make room in " + System.getProperty("java.io.tmpdir") + ".",
                    e);
        }
    }

    private void copy(int index, Spool spool) throws IOException {
        RecordPart part = (RecordPart) parts.get(index);
        int firstRows = firstRowsSampled(parts.size());
        long size = 0;
        String doubt = null;
        spool.startPart(index, part);
        try (Records row = part.open()) {
            while (row.next()) {
                if (row.problem() != null) {
                    unparsed[index]++;
                    continue;
                }
                spool.write(row);
                if (doubt == null) {
                    doubt = row.doubt();
                    if (doubt != null) {
                        doubts.put(row.position(), doubt);
                    }
                }
                if (size < firstRows || size % ROWS_PER_LATER_SAMPLE == 0) {
                    sampler.see(index, row::cell);
                }
                size++;
            }
        }
        sizes[index] = size;
        if (size <= firstRows) {
            sampler.sawAll(index);
        }
    }
}

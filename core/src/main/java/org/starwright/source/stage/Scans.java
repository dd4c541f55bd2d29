package org.starwright.source.stage;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Engine;
import org.starwright.engine.FileScans;
import org.starwright.engine.TextScans;
import org.starwright.error.Position;
import org.starwright.source.Part;
import org.starwright.source.part.EnginePart;
import org.starwright.source.part.FlawlessFile;
import org.starwright.source.part.RecordPart;
import org.starwright.source.spool.Piece;
import org.starwright.source.spool.Spool;
import org.starwright.source.spool.SpoolColumn;
import org.starwright.source.spool.TemporaryFiles;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;

/**
 * Makes the parts readable by the engine in few scans. The engine's own parts are read where they are, as are flawless
 * files in a plan that is written down. All other rows pass through a {@link Spool}.
 */
final class Scans {
    /** Beyond this many changes of layout, copying the files costs less than planning their scans. */
    private static final int MOST_SCANS = 100;

    private final FileScans files;
    private final TemporaryFiles temporaryFiles;
    private final List<Part> parts;
    private final List<SpoolColumn> columns;
    private final Spool.@Nullable Digests digests;
    private final List<Scan> scans = new ArrayList<>();
    private final List<Spool> spools = new ArrayList<>();
    private final List<Optional<FlawlessFile>> flawless;
    private final long[] sizes;
    private final long[] unparsed;

    Scans(
            Engine engine,
            TemporaryFiles temporaryFiles,
            List<Part> parts,
            List<SpoolColumn> columns,
            Spool.@Nullable Digests digests) {
        this.digests = digests;
        this.files = engine.files();
        this.temporaryFiles = temporaryFiles;
        this.parts = parts;
        this.columns = columns;
        this.sizes = new long[parts.size()];
        this.unparsed = new long[parts.size()];
        this.flawless = files.textInPlace().isPresent()
                ? parts.parallelStream()
                        .map(part -> part instanceof RecordPart records
                                ? records.flawless()
                                : Optional.<FlawlessFile>empty())
                        .toList()
                : Collections.nCopies(parts.size(), Optional.empty());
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

    List<Scan> all() {
        return scans;
    }

    /** The rows that a {@link RecordPart} gives. */
    long size(int part) {
        return sizes[part];
    }

    long size() {
        return Arrays.stream(sizes).sum();
    }

    long unparsed(int part) {
        return unparsed[part];
    }

    List<Spool.Placed> pieces() {
        return spools.stream().flatMap(spool -> spool.pieces().stream()).toList();
    }

    /** Shows rows from all over the large files. */
    void sample(Inspector inspector) {
        pieces().forEach(placed -> placed.piece()
                .sample()
                .forEach(row -> inspector.see(placed.leg().index(), row::get)));
        for (int index = 0; index < parts.size(); index++) {
            int part = index;
            flawless.get(index).ifPresent(file -> file.sample().forEach(row -> inspector.see(part, row::get)));
        }
    }

    /** The first doubtful row of each part. */
    List<String> doubts(String object) {
        Map<Integer, String> first = new LinkedHashMap<>();
        for (Spool.Placed placed : pieces()) {
            Piece.Doubt doubt = placed.piece().doubt();
            if (doubt != null) {
                Position place = new Position(
                        doubt.position().file(),
                        placed.leg().stretch().linesBefore() + doubt.position().line());
                first.putIfAbsent(placed.leg().index(), place + ": " + object + ": " + doubt.reason());
            }
        }
        return List.copyOf(first.values());
    }

    /** The cells of each spooled part's last row. */
    Map<Integer, List<String>> lastRows() {
        return pieces().stream()
                .filter(placed -> placed.piece().rows() > 0)
                .collect(Collectors.toMap(
                        placed -> placed.leg().index(), placed -> placed.piece().last(), (earlier, later) -> later));
    }

    /** How many of a wanted column's values have been spooled as text. */
    long texts(int column) {
        return spools.stream().mapToLong(spool -> spool.texts(column)).sum();
    }

    /** How many rows are stored already, and so have no values here. */
    long familiarRows() {
        return digests == null
                ? 0
                : size() - spools.stream().mapToLong(Spool::digests).sum();
    }

    /** Their places in the index. */
    BitSet found() {
        BitSet found = new BitSet();
        spools.forEach(spool -> found.or(spool.found()));
        return found;
    }

    /** SQL for a row's digest. */
    String digest() {
        return spools.stream().anyMatch(spool -> spool.digests() > 0)
                ? Spool.DIGEST
                : Sql.cast("NULL", SqlType.INTEGER);
    }

    boolean hasPlainValues(int column) {
        return spools.stream().anyMatch(spool -> spool.plain(column).isPresent());
    }

    SpoolColumn wanted(int column) {
        return columns.get(column);
    }

    void deleteSpools() {
        spools.forEach(spool -> spool.delete().run());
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

    /** The wanted columns that a part has, given how to read each by its place there. */
    private Map<Integer, Scan.Field> fields(Part part, IntFunction<Scan.Field> field) {
        List<String> own = part.columns();
        return IntStream.range(0, columns.size())
                .filter(index -> own.contains(columns.get(index).source()))
                .boxed()
                .collect(Collectors.toMap(
                        index -> index,
                        index -> field.apply(own.indexOf(columns.get(index).source()))));
    }

    private Scan inEngine(EnginePart first, List<Integer> run) {
        Map<Integer, Scan.Field> fields = fields(
                first,
                place -> new Scan.Field(
                        Sql.name(first.typed().get(place).name()),
                        first.typed().get(place).type(),
                        false));
        EnginePart.Parquet file = first.file();
        if (file == null || run.size() == 1) {
            return new Scan(first.relation(first.query()), String.valueOf(run.get(0)), run, fields, false);
        }
        List<Path> paths = run.stream()
                .map(index -> Objects.requireNonNull(((EnginePart) parts.get(index)).file())
                        .path())
                .toList();
        return new Scan(first.relation(files.parquet(paths, file.columns())), partOfFile(run), run, fields, false);
    }

    private static String partOfFile(List<Integer> run) {
        return run.size() == 1 ? String.valueOf(run.get(0)) : FileScans.FILE + " + " + run.get(0);
    }

    private Scan inPlace(List<Integer> run) {
        List<FlawlessFile> alike =
                run.stream().map(index -> flawless.get(index).orElseThrow()).toList();
        BitSet padded = new BitSet();
        for (int index : run) {
            FlawlessFile file = flawless.get(index).orElseThrow();
            sizes[index] = file.rows();
            padded.or(file.padded());
        }
        FlawlessFile first = alike.get(0);
        Map<Integer, Scan.Field> fields = fields(
                parts.get(run.get(0)),
                place -> new Scan.Field(
                        TextScans.field(first.firstField() + place),
                        SqlType.TEXT,
                        !padded.get(first.firstField() + place)));
        TextScans.Layout layout = new TextScans.Layout(
                first.layout().delimiter(),
                first.layout().fields(),
                alike.stream().anyMatch(file -> file.layout().multiline()),
                alike.stream()
                        .mapToInt(file -> file.layout().longestRecord())
                        .max()
                        .orElse(0));
        String select = files.textInPlace()
                .orElseThrow()
                .delimited(alike.stream().map(FlawlessFile::path).toList(), layout);
        return new Scan(Sql.enclosed(select), partOfFile(run), run, fields, false);
    }

    private Scan spooled(List<Integer> run) {
        SortedMap<Integer, RecordPart> chosen = new TreeMap<>();
        run.forEach(index -> chosen.put(index, (RecordPart) parts.get(index)));
        Spool spool = Spool.of(chosen, columns, digests, files, temporaryFiles);
        spools.add(spool);
        for (Spool.Placed placed : spool.pieces()) {
            sizes[placed.leg().index()] += placed.piece().rows();
            unparsed[placed.leg().index()] += placed.piece().unparsed();
        }
        Map<Integer, Scan.Field> fields = new HashMap<>();
        for (int index = 0; index < columns.size(); index++) {
            SqlType type = columns.get(index).type();
            String plain = spool.plain(index).map(name -> Sql.cast(name, type)).orElse(null);
            Optional<String> text = spool.text(index);
            if (text.isPresent() || columns.get(index).lexicon() != null) {
                fields.put(index, new Scan.Field(text.orElse("NULL"), SqlType.TEXT, true, plain));
            } else if (plain != null) {
                fields.put(index, new Scan.Field(plain, type, true));
            }
        }
        boolean several = run.size() > 1 && spool.rows() > 0;
        return new Scan(
                Sql.enclosed(spool.select()),
                several ? Spool.PART : String.valueOf(run.get(0)),
                run,
                fields,
                spool.numbered());
    }
}

package org.starwright.source.stage;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.starwright.engine.Engine;
import org.starwright.engine.EngineException;
import org.starwright.engine.Row;
import org.starwright.engine.Scratch;
import org.starwright.error.Position;
import org.starwright.error.StarwrightException;
import org.starwright.source.Conversions;
import org.starwright.source.Input;
import org.starwright.source.Part;
import org.starwright.source.Staged;
import org.starwright.source.part.EnginePart;
import org.starwright.source.part.RecordPart;
import org.starwright.source.spool.Cleaning;
import org.starwright.source.spool.SpoolColumn;
import org.starwright.source.spool.TemporaryFiles;
import org.starwright.sql.SqlType;

/**
 * Stages by guess and proof. Types and spellings are guessed from a sample, and the rows are converted by the guess.
 * Any value that proves it wrong does not convert, so the rows that misfit are all the further evidence there is.
 */
public final class Stager {
    /** The sample where no rows are read, and the smaller one where all will prove the guess. */
    private static final int ROWS_JUDGED = 2000;

    private static final int ROWS_GUESSED_FROM = 100;
    private static final int LEAST_ROWS_SAMPLED = 20;
    private static final int MOST_MISFITS_STUDIED = 5000;

    /** Where SQL must convert more than one value in this many of a column, that is done once and the rows are stored. */
    private static final int ROWS_PER_CONVERSION = 50;

    private final Engine engine;
    private final Conversions conversions;
    private final TemporaryFiles temporaryFiles;
    private final StageRequest request;
    private final Inspector inspector;
    private final List<Part> parts;
    private final InputLexicons lexicons = new InputLexicons();
    private final Recognition recognition;

    public Stager(Engine engine, Conversions conversions, TemporaryFiles temporaryFiles, StageRequest request) {
        this.engine = engine;
        this.conversions = conversions;
        this.temporaryFiles = temporaryFiles;
        this.request = request;
        this.inspector = new Inspector(engine, request);
        this.recognition = new Recognition(engine, request);
        this.parts = new ArrayList<>(request.parts());
    }

    public Staged stage(boolean withRows) {
        try {
            return withRows ? withRows() : withoutRows();
        } catch (EngineException e) {
            List<Part> files = parts.stream()
                    .filter(part -> part instanceof EnginePart rows && rows.file() != null)
                    .toList();
            if (files.isEmpty()
                    || !e.reason().matches("(?is).*(parquet|thrift|protocol|snappy|zstd|gzip|decompress).*")) {
                throw e;
            }
            throw StarwrightException.data(
                    files.size() == 1 ? new Position(files.get(0).label(), 0) : null,
                    request.object() + ": a Parquet file cannot be read: " + e.reason(),
                    "Check that it is whole.");
        }
    }

    private void sample(int rows) {
        for (int index = 0; index < parts.size(); index++) {
            inspector.sample(index, parts.get(index), Math.max(LEAST_ROWS_SAMPLED, rows / parts.size()) + 1);
        }
    }

    private Staged withoutRows() {
        sample(ROWS_JUDGED);
        List<Settlement> settlements = settle();
        List<Long> none = Collections.nCopies(parts.size(), 0L);
        Scratch rows =
                engine.materializeNumbered(request.object(), query(settlements).select(List.of(), null));
        return new StagedRows(
                engine,
                request,
                parts,
                rows,
                () -> {},
                settlements,
                inspector.columns(),
                none,
                none,
                List.of(),
                List.of(),
                Map.of(),
                List.of(),
                false,
                Optional.empty());
    }

    private Staged withRows() {
        pinQueries();
        lexicons.load(engine, request);
        sample(ROWS_GUESSED_FROM);
        List<Settlement> guess = settlements();
        recognition.load(guess);
        Scans scans = scan(guess);
        scans.sample(inspector);
        List<Settlement> settlements = settle();
        while (true) {
            if (recognition.giveUpUnless(settlements, scans) || !suits(scans, settlements)) {
                scans.deleteSpools();
                scans = scan(settlements);
            }
            StagedRows staged = stage(settlements, scans);
            List<Settlement> revised = revise(staged, settlements);
            if (readAlike(revised, settlements)) {
                return staged.settledAs(revised);
            }
            staged.releaseRows();
            settlements = revised;
        }
    }

    private Scans scan(List<Settlement> settlements) {
        return new Scans(engine, temporaryFiles, parts, wanted(settlements), recognition.digests());
    }

    private List<SpoolColumn> wanted(List<Settlement> settlements) {
        return IntStream.range(0, settlements.size())
                .mapToObj(index -> {
                    Input input = request.inputs().get(index);
                    return new SpoolColumn(
                            input.source(),
                            Cleaning.of(input, request.options()),
                            settlements.get(index).plainForms(),
                            lexicons.index(index));
                })
                .toList();
    }

    /** Whether what was spooled under an earlier guess is still right, and quick to convert. */
    private boolean suits(Scans scans, List<Settlement> settlements) {
        List<SpoolColumn> wanted = wanted(settlements);
        return IntStream.range(0, wanted.size())
                .allMatch(index -> scans.wanted(index).equals(wanted.get(index))
                        || (!scans.hasPlainValues(index) && isQuick(scans, index, settlements.get(index))));
    }

    private static boolean isQuick(Scans scans, int input, Settlement settlement) {
        return settlement.type().is(SqlType.Kind.TEXT) || scans.texts(input) * ROWS_PER_CONVERSION <= scans.size();
    }

    /** A query may give other rows when it runs again, so one whose values may have to be looked up is stored first. */
    private void pinQueries() {
        for (int index = 0; index < parts.size(); index++) {
            if (parts.get(index) instanceof EnginePart part
                    && !part.repeatable()
                    && (parts.size() > 1 || converts(part))) {
                Scratch pinned = engine.materialize("source", "SELECT * FROM " + part.relation(part.query()));
                parts.set(index, part.storedIn(pinned));
            }
        }
    }

    private boolean converts(EnginePart part) {
        return inspector.columns().stream()
                .anyMatch(column -> part.typeOf(column.input().source())
                        .filter(type -> !type.equals(column.expectation().base()) && !type.is(SqlType.Kind.UNTYPED))
                        .isPresent());
    }

    private StagingQuery query(List<Settlement> settlements) {
        return new StagingQuery(engine.dialect(), conversions, request, settlements, lexicons.inputs());
    }

    private StagedRows stage(List<Settlement> settlements, Scans scans) {
        OptionalLong salt = recognition.salt(settlements);
        String digest = salt.isPresent() ? "xor(%s, %s)".formatted(scans.digest(), salt.getAsLong()) : null;
        Optional<Staged.Familiar> familiar = recognition.familiar(scans);
        boolean staysSpooled = scans.all().size() == 1
                && scans.all().get(0).numbered()
                && IntStream.range(0, settlements.size())
                        .allMatch(index -> isQuick(scans, index, settlements.get(index)));
        boolean keepsNumbers = staysSpooled || familiar.isPresent();
        Scratch rows = keepsNumbers
                ? numbered(query(settlements).select(scans.all().get(0), true, digest), scans, staysSpooled)
                : engine.materializeNumbered(
                        request.object(), query(settlements).select(scans.all(), digest));
        List<Long> sizes = keepsNumbers
                ? IntStream.range(0, parts.size()).mapToObj(scans::size).toList()
                : count(rows, scans);
        List<Long> unparsed =
                IntStream.range(0, parts.size()).mapToObj(scans::unparsed).toList();
        return new StagedRows(
                engine,
                request,
                parts,
                rows,
                scans::deleteSpools,
                settlements,
                inspector.columns(),
                sizes,
                unparsed,
                scans.pieces(),
                scans.doubts(request.object()),
                scans.lastRows(),
                lexicons.numberings(request, scans),
                digest != null,
                familiar);
    }

    /** The rows under their numbers in the spool. A few among many familiar ones are read faster from a table. */
    private Scratch numbered(String select, Scans scans, boolean quick) {
        String rows = scans.familiarRows() == 0
                ? select
                : "SELECT * FROM (%s) s WHERE %s IS NOT NULL".formatted(select, Staged.DIGEST);
        return quick && scans.familiarRows() * 2 <= scans.size()
                ? engine.defineNumbered(request.object(), rows, scans.size())
                : new Scratch(engine.materialize(request.object(), rows).name(), scans.size());
    }

    private List<Long> count(Scratch rows, Scans scans) {
        List<Long> sizes = new ArrayList<>(Collections.nCopies(parts.size(), 0L));
        if (parts.size() == 1) {
            sizes.set(0, rows.rows());
        } else {
            engine.stream(
                    "SELECT %1$s, count(*) FROM %2$s GROUP BY %1$s".formatted(Staged.PART, rows),
                    row -> sizes.set((int) row.number(0), row.number(1)));
        }
        for (int index = 0; index < parts.size(); index++) {
            if (parts.get(index) instanceof RecordPart part && sizes.get(index) != scans.size(index)) {
                throw StagedRows.changedMeanwhile(request.object(), part);
            }
        }
        return sizes;
    }

    /** Settles all inputs, reading whole columns where a sample cannot tell, and refuses what stays ambiguous. */
    private List<Settlement> settle() {
        inspector.profile(parts, new Settler(request, inspector.columns())::isOpen);
        List<Settlement> settlements = settlements();
        Set<Observations> doubtful = new HashSet<>();
        for (int index = 0; index < settlements.size(); index++) {
            if (!settlements.get(index).undecided().isEmpty()) {
                doubtful.add(inspector.columns().get(index));
            }
        }
        if (doubtful.isEmpty()) {
            return settlements;
        }
        inspector.profile(parts, (column, part) -> doubtful.contains(column));
        settlements = settlements();
        for (int index = 0; index < settlements.size(); index++) {
            for (int part : settlements.get(index).undecided()) {
                throw Explanations.ambiguity(request, inspector.columns().get(index), part);
            }
        }
        return settlements;
    }

    private List<Settlement> settlements() {
        return inspector.columns().stream()
                .map(new Settler(request, inspector.columns())::settle)
                .toList();
    }

    /** What the rows that misfit teach. */
    private List<Settlement> revise(StagedRows staged, List<Settlement> settlements) {
        List<Row> misfits = engine.query("SELECT %s, %s FROM %s WHERE %2$s IS NOT NULL GROUP BY %1$s, %2$s"
                .formatted(Staged.PART, Staged.MISFIT, staged.rows()));
        if (misfits.isEmpty()) {
            return settlements;
        }
        Set<Integer> concerned =
                misfits.stream().map(row -> (int) row.number(0)).collect(Collectors.toSet());
        if (concerned.stream().anyMatch(inspector::isLearningFrom)) {
            long[] rows = engine
                    .query("SELECT %s FROM %s WHERE %s IS NOT NULL ORDER BY 1 LIMIT %s"
                            .formatted(Scratch.ROW, staged.rows(), Staged.MISFIT, MOST_MISFITS_STUDIED))
                    .stream()
                    .mapToLong(row -> row.number(0))
                    .toArray();
            staged.locate(rows, (number, row) -> {
                List<String> columns = parts.get(row.part()).columns();
                inspector.see(row.part(), position -> row.cells().get(columns.get(position)));
            });
            if (rows.length == MOST_MISFITS_STUDIED && readAlike(settle(), settlements)) {
                inspector.profile(parts, (column, part) -> concerned.contains(part));
            }
        }
        List<Settlement> revised = settle();
        if (!readAlike(revised, settlements)) {
            return revised;
        }
        misfits.stream()
                .map(row -> inspector.columns().get((int) row.number(1)))
                .forEach(Observations::refute);
        return settle();
    }

    private static boolean readAlike(List<Settlement> left, List<Settlement> right) {
        return IntStream.range(0, left.size()).allMatch(index -> left.get(index).readsLike(right.get(index)));
    }
}

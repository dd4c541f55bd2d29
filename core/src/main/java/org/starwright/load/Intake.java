package org.starwright.load;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.starwright.error.StarwrightException;
import org.starwright.model.Loading;
import org.starwright.model.Source;
import org.starwright.plan.Dataset;
import org.starwright.row.Batch;
import org.starwright.row.Portion;
import org.starwright.source.Part;
import org.starwright.source.SourceFile;
import org.starwright.sql.Sql;
import org.starwright.state.LoadedFile;
import org.starwright.state.ObjectState;

/** Decides which parts of a dataset's source a run reads, and remembers them. */
final class Intake {
    private final Run run;
    private final Dataset dataset;
    private final ObjectState state;
    private final Map<String, LoadedFile> known = new LinkedHashMap<>();
    private final List<FileScan> scans = new ArrayList<>();
    private final Map<String, LoadedFile> chosen = new LinkedHashMap<>();
    private final Map<String, Portion.Reading> readings = new HashMap<>();
    private Optional<Head> head = Optional.empty();
    private long lastBatch;

    Intake(Run run, Dataset dataset, ObjectState state) {
        this.run = run;
        this.dataset = dataset;
        this.state = state;
        state.files.forEach(file -> known.put(file.label(), file));
        this.lastBatch = Long.parseLong(state.details.getOrDefault("batches", "0"));
        if (dataset.rows().source() instanceof Source.FilePatterns patterns) {
            PresentFiles present = new PresentFiles(run.context(), dataset, state);
            Collection<SourceFile> files = present.matching(patterns);
            head = run.head(dataset.name(), files);
            List<FileScan> found = files.stream()
                    .map(file -> FileScan.of(file, present.labelOf(file), known.get(present.labelOf(file))))
                    .map(run.hashing()::complete)
                    .toList();
            // A hash serves to be remembered, or to tell whether all of a file is as it was.
            boolean hashes = head.isEmpty()
                    && (run.context().settings().withRows() || found.stream().anyMatch(FileScan::mayBeUnchanged));
            scans.addAll(hashes ? FileScan.hashed(found, run.context().engine().files()) : found);
        }
    }

    boolean readsHead() {
        return head.isPresent();
    }

    private boolean hasFiles() {
        return dataset.rows().source() instanceof Source.FilePatterns;
    }

    private boolean isDatabase() {
        return dataset.rows().source() instanceof Source.Database;
    }

    private DatabaseRows database(boolean whole) {
        return run.objects().databases().of(dataset, whole);
    }

    /** Differs whenever the source's content does. */
    String fingerprint() {
        if (hasFiles()) {
            return Digests.of(Sql.list(scans, scan -> scan.label() + scan.hash()));
        }
        if (isDatabase()) {
            return database(false).fingerprint();
        }
        Source source = dataset.rows().source();
        String own = source instanceof Source.Query query
                ? query.sql()
                        + (run.context().engine().parser().isVolatile(query.sql())
                                ? run.context().settings().run()
                                : "")
                : source instanceof Source.Inline inline
                        ? Sql.list(inline.rows(), row -> new TreeMap<>(row.values()).toString())
                        : source instanceof Source.Dates dates
                                ? dates.from() + " " + dates.to() + " " + dates.every()
                                : "";
        return Digests.of(own
                + Sql.list(dataset.sourceNeeds(), need -> need + run.objects().version(need)));
    }

    /** Whether the source differs from what was loaded. A source that is gone altogether has nothing new. */
    boolean hasNews() {
        if (!hasFiles()) {
            LoadedFile last = known.get("");
            return last == null
                    || (!last.hash().equals(fingerprint())
                            && !(isDatabase() && database(false).isNothingNew()));
        }
        return scans.stream().anyMatch(FileScan::changed)
                || (dataset.seesWholeSource() && !scans.isEmpty() && scans.size() != known.size());
    }

    /**
     * Chooses what to read.
     *
     * @param again which of the contents that were loaded before are wanted too
     */
    List<Portion> portions(Predicate<LoadedFile> again) {
        chosen.clear();
        lastBatch = Long.parseLong(state.details.getOrDefault("batches", "0"));
        Predicate<LoadedFile> wanted =
                dataset.seesWholeSource() && (hasNews() || state.files.stream().anyMatch(again)) ? file -> true : again;
        if (isDatabase() && database(state.files.stream().anyMatch(wanted)).isNothingNew()) {
            return List.of();
        }
        if (!hasFiles()) {
            return choose("", fingerprint(), 0, "", () -> false, wanted)
                    .map(file -> portion(run.objects().part(dataset), file))
                    .stream()
                    .toList();
        }
        Map<SourceFile, LoadedFile> taken = new LinkedHashMap<>();
        for (FileScan scan : scans) {
            choose(
                            scan.label(),
                            scan.hash(),
                            scan.file().size(),
                            scan.trustedStamp(),
                            () -> scan.onlyGrew(run.context().engine().files()),
                            wanted)
                    .ifPresent(file -> taken.put(scan.file(), file));
        }
        Iterator<Part> parts = open(List.copyOf(taken.keySet())).iterator();
        return taken.values().stream()
                .map(file -> portion(parts.next(), file))
                .sorted(Comparator.comparingLong(portion -> portion.file().batch()))
                .toList();
    }

    /** Every part of the source, whatever has been loaded. */
    List<Part> everything() {
        return hasFiles()
                ? open(scans.stream().map(FileScan::file).toList())
                : List.of(run.objects().part(dataset));
    }

    private List<Part> open(List<SourceFile> files) {
        List<Part> parts =
                run.reader().files(dataset.name(), files, dataset.rows().read());
        return head.map(first -> first.of(files, parts)).orElse(parts);
    }

    private Portion portion(Part part, LoadedFile file) {
        return new Portion(
                part,
                file,
                dataset.seesWholeSource() ? state.loads + 1 : file.load(),
                readings.getOrDefault(file.label(), Portion.Reading.NEW));
    }

    private Optional<LoadedFile> choose(
            String label, String hash, long size, String stamp, BooleanSupplier onlyGrew, Predicate<LoadedFile> again) {
        LoadedFile last = known.get(label);
        if (last != null && last.hash().equals(hash)) {
            return last.batch() > 0 && again.test(last)
                    ? take(last.stamped(stamp), Portion.Reading.AGAIN)
                    : Optional.empty();
        }
        LoadedFile fresh = new LoadedFile(
                label,
                size,
                stamp,
                hash,
                last == null || last.batch() == 0 ? 0 : last.batch(),
                state.loads + 1,
                0,
                0,
                List.of());
        if (!dataset.isAppended() || !run.context().settings().withRows() || head.isPresent()) {
            return take(fresh, Portion.Reading.NEW);
        }
        if (last != null && last.batch() > 0 && onlyGrew.getAsBoolean()) {
            return take(
                    new LoadedFile(
                            label,
                            size,
                            stamp,
                            hash,
                            last.batch(),
                            last.load(),
                            last.rows(),
                            last.unparsed(),
                            List.of()),
                    Portion.Reading.GROWN);
        }
        Loading.OnChange onChange = dataset.loading().onChange();
        Optional<String> twin = Optional.ofNullable(state.appended.get(hash))
                .or(() -> chosen.values().stream()
                        .filter(file -> file.hash().equals(hash))
                        .map(LoadedFile::label)
                        .findFirst());
        if (twin.isPresent() && (fresh.batch() == 0 || onChange == Loading.OnChange.APPEND) && !label.isEmpty()) {
            run.context()
                    .warn("%s: %s is skipped, since the same content was loaded as %s."
                            .formatted(dataset.name(), label, twin.get()));
            chosen.put(label, fresh.ranked(0));
            return Optional.empty();
        }
        if (fresh.batch() > 0 && onChange == Loading.OnChange.STOP) {
            throw StarwrightException.data(
                    dataset.position(),
                    "%s: %s was appended before, and has since changed other than by growing."
                            .formatted(dataset.name(), label.isEmpty() ? "its source" : label),
                    "Say what that means: on_change: replace takes its rows in place of the earlier ones, and on_change: append adds them. Nothing was changed.");
        }
        return fresh.batch() > 0 && onChange == Loading.OnChange.REPLACE
                ? take(fresh, Portion.Reading.REWRITTEN)
                : take(fresh.ranked(0), Portion.Reading.NEW);
    }

    private Optional<LoadedFile> take(LoadedFile file, Portion.Reading reading) {
        LoadedFile ranked = file.batch() > 0 ? file : file.ranked(++lastBatch);
        chosen.put(file.label(), ranked);
        readings.put(file.label(), reading);
        return Optional.of(ranked);
    }

    void requireUntouched() {
        scans.stream().filter(scan -> chosen.containsKey(scan.label())).forEach(FileScan::requireUntouched);
    }

    /** The loaded files that are still there and were not read, but hold part of one of these extracts. */
    Set<String> sharing(Collection<String> extracts) {
        return scans.stream()
                .filter(scan -> !chosen.containsKey(scan.label())
                        && scan.known() != null
                        && !Collections.disjoint(scan.known().extracts(), extracts))
                .map(FileScan::label)
                .collect(Collectors.toSet());
    }

    /** Notes the files' stamps, so that those which were only touched are not hashed again. */
    void noteStamps() {
        scans.stream()
                .filter(scan -> !scan.changed())
                .forEach(scan ->
                        known.computeIfPresent(scan.label(), (label, file) -> file.stamped(scan.trustedStamp())));
        state.files = List.copyOf(known.values());
    }

    /**
     * Remembers what a batch has read.
     *
     * @param extracts the snapshot times in each portion
     */
    void remember(Batch batch, Map<Long, List<String>> extracts) {
        noteStamps();
        if (dataset.seesWholeSource() && !chosen.isEmpty()) {
            known.clear();
        }
        known.putAll(chosen);
        if (isDatabase() && !chosen.isEmpty()) {
            database(false).remember();
        }
        for (int i = 0; i < batch.portions().size(); i++) {
            Portion portion = batch.portions().get(i);
            LoadedFile file = portion.file();
            if (portion.reading() == Portion.Reading.RETRIED) {
                continue;
            }
            known.put(
                    file.label(),
                    file.holding(
                            batch.staged().partSizes().get(i),
                            batch.unparsedRows(i),
                            extracts.getOrDefault((long) i, List.of())));
            if (portion.reading() == Portion.Reading.REWRITTEN) {
                state.appended.values().removeIf(file.label()::equals);
            }
            if (dataset.isAppended() && batch.staged().partSizes().get(i) > 0) {
                state.appended.putIfAbsent(file.hash(), file.label());
            }
        }
        state.files = List.copyOf(known.values());
        state.details.put("batches", Long.toString(lastBatch));
    }
}

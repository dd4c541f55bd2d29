package org.starwright.load;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.starwright.engine.Threads;
import org.starwright.error.StarwrightException;
import org.starwright.model.Located;
import org.starwright.model.Source;
import org.starwright.plan.Dataset;
import org.starwright.row.RunContext;
import org.starwright.source.SourceFiles;
import org.starwright.state.LoadedFile;

/** Hashes the large files of later objects on a thread of its own, while earlier objects load. */
final class HashingAhead implements AutoCloseable {
    private static final long LEAST_BYTES = 8 << 20;

    /** By a file's path and stamp, so that one which is touched meanwhile is hashed again. */
    private final Map<String, CompletableFuture<String>> hashes = new ConcurrentHashMap<>();

    private volatile boolean closed;

    void start(RunContext context, List<Dataset> datasets) {
        List<Dataset> later = datasets.stream()
                .filter(dataset -> dataset.rows().source() instanceof Source.FilePatterns)
                .skip(1)
                .toList();
        if (later.isEmpty() || !(context.engine().files().workers(Long.MAX_VALUE) instanceof Threads)) {
            return;
        }
        Set<String> known = later.stream()
                .flatMap(dataset -> context.states().find(dataset.name()).stream())
                .flatMap(state -> state.files.stream())
                .map(LoadedFile::stamp)
                .collect(Collectors.toSet());
        Path project = context.catalog().model().directory();
        Thread thread = new Thread(() -> later.forEach(dataset -> hashFiles(project, dataset, known)), "hashing");
        thread.setDaemon(true);
        thread.start();
    }

    private void hashFiles(Path project, Dataset dataset, Set<String> known) {
        try {
            for (Located pattern : ((Source.FilePatterns) dataset.rows().source()).patterns()) {
                SourceFiles.match(project, pattern).stream()
                        .filter(file -> file.size() >= LEAST_BYTES && !closed)
                        .map(file -> FileScan.of(file, "", null))
                        .filter(scan -> !known.contains(scan.stamp()))
                        .forEach(this::hash);
            }
        } catch (StarwrightException unreadable) {
            // The object's own load meets the same failure.
        }
    }

    private void hash(FileScan scan) {
        CompletableFuture<String> hash = new CompletableFuture<>();
        if (hashes.putIfAbsent(key(scan), hash) == null) {
            try {
                hash.complete(Digests.of(scan.file()));
            } finally {
                hash.complete("");
            }
        }
    }

    private static String key(FileScan scan) {
        return scan.file().path() + scan.stamp() + scan.file().size();
    }

    /** The scan with its hash, if that has been begun. Else it is left to the caller. */
    FileScan complete(FileScan scan) {
        return scan.hash().isEmpty()
                ? scan.hashedAs(hashes.computeIfAbsent(key(scan), key -> CompletableFuture.completedFuture(""))
                        .join())
                : scan;
    }

    @Override
    public void close() {
        closed = true;
    }
}

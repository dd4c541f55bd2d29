package org.starwright.load;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.FileScans;
import org.starwright.error.Position;
import org.starwright.error.StarwrightException;
import org.starwright.source.SourceFile;
import org.starwright.state.LoadedFile;

/**
 * A source file as it is now.
 *
 * @param label the name under which it is remembered
 * @param stamp its size, times and identity on disk
 * @param settled whether it was last touched long enough ago that a further change must alter the stamp
 * @param known how it was when it was last loaded
 */
record FileScan(
        SourceFile file,
        String label,
        String stamp,
        boolean settled,
        String hash,
        @Nullable LoadedFile known) {
    /** Coarse file systems keep times to two seconds. */
    private static final Duration COARSE_GRAIN = Duration.ofSeconds(2);

    /** Those that keep fractions of a second take them from a clock that ticks more often than this. */
    private static final Duration FINE_GRAIN = Duration.ofMillis(50);

    /** The file with the hash that it is known to have, or an empty one if its stamp shows that it may have been touched. */
    static FileScan of(SourceFile file, String label, @Nullable LoadedFile known) {
        Map<String, Object> attributes = attributes(file);
        String stamp = attributes.toString();
        Instant now = Instant.now();
        boolean settled = attributes.values().stream()
                .noneMatch(value -> value instanceof FileTime time
                        && time.toInstant().plus(grainOf(time)).isAfter(now));
        return new FileScan(
                file, label, stamp, settled, known != null && known.stamp().equals(stamp) ? known.hash() : "", known);
    }

    /** The same scans, in which workers have hashed each file that had no hash. */
    static List<FileScan> hashed(List<FileScan> scans, FileScans engine) {
        List<Digests.Prefix> touched = scans.stream()
                .filter(scan -> scan.hash.isEmpty())
                .map(scan -> new Digests.Prefix(scan.file))
                .toList();
        Iterator<String> hashes = Digests.of(touched, engine).iterator();
        return scans.stream()
                .map(scan -> scan.hash.isEmpty() ? scan.hashedAs(hashes.next()) : scan)
                .toList();
    }

    FileScan hashedAs(String found) {
        return new FileScan(file, label, stamp, settled, found, known);
    }

    private static Duration grainOf(FileTime time) {
        return time.toInstant().equals(time.toInstant().truncatedTo(ChronoUnit.SECONDS)) ? COARSE_GRAIN : FINE_GRAIN;
    }

    /** A copy can be given an old modification time, but not an old change time. */
    private static Map<String, Object> attributes(SourceFile file) {
        boolean unix = file.path().getFileSystem().supportedFileAttributeViews().contains("unix");
        try {
            return new TreeMap<>(Files.readAttributes(
                    file.path(), unix ? "unix:size,lastModifiedTime,ctime,ino" : "size,lastModifiedTime,creationTime"));
        } catch (IOException e) {
            throw Digests.unreadable(file, e);
        }
    }

    /** Whether only its hash can tell. */
    boolean mayBeUnchanged() {
        return hash.isEmpty() && known != null && known.size() == file.size();
    }

    boolean changed() {
        return known == null || !known.hash().equals(hash);
    }

    String trustedStamp() {
        return settled ? stamp : "";
    }

    /** Throws if the file has been written to since it was scanned. A backup or a change of owner alters only its stamp. */
    void requireUntouched() {
        Map<String, Object> now = attributes(file);
        if (!Long.valueOf(file.size()).equals(now.get("size"))
                || (!now.toString().equals(stamp) && !hash.equals(Digests.of(file)))) {
            throw StarwrightException.data(
                    new Position(file.label(), 0),
                    "The file changed while it was being read.",
                    "Run again once it has been written. Nothing was changed.");
        }
    }

    /** Whether it is the loaded content with whole lines added at its end. */
    boolean onlyGrew(FileScans engine) {
        if (known == null
                || file.size() <= known.size()
                || !known.hash()
                        .equals(Digests.of(List.of(new Digests.Prefix(file, known.size())), engine)
                                .get(0))) {
            return false;
        }
        try (RandomAccessFile bytes = new RandomAccessFile(file.path().toFile(), "r")) {
            bytes.seek(Math.max(0, known.size() - 1));
            // A compressed file has no lines to see, and UTF-16 ends one with a zero.
            return known.size() == 0
                    || file.label().endsWith(".gz")
                    || IntStream.of(bytes.read(), bytes.read()).anyMatch(next -> next == '\n' || next == '\r')
                    || endsUtf16Line(bytes, known.size());
        } catch (IOException e) {
            throw Digests.unreadable(file, e);
        }
    }

    private static boolean endsUtf16Line(RandomAccessFile bytes, long end) throws IOException {
        bytes.seek(Math.max(0, end - 2));
        return bytes.read() == '\n' && bytes.read() == 0;
    }
}

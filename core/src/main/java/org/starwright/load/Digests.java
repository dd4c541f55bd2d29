package org.starwright.load;

import com.dynatrace.hash4j.hashing.HashStream128;
import com.dynatrace.hash4j.hashing.Hashing;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.stream.LongStream;
import org.starwright.engine.FileScans;
import org.starwright.engine.Workers;
import org.starwright.error.StarwrightException;
import org.starwright.source.SourceFile;

/**
 * Fingerprints of texts and files. A large file's is made of its sections', so that workers can share it. They are
 * stored, so the function must stay XXH3-128 and the sections their size.
 */
final class Digests {
    static final long SECTION_BYTES = 64 << 20;

    private static final int BUFFER = 1 << 18;

    /** A file's first bytes. */
    record Prefix(SourceFile file, long length) {
        Prefix(SourceFile file) {
            this(file, file.size());
        }
    }

    private Digests() {}

    static String of(String text) {
        return hex(Hashing.xxh3_128().hashStream().putBytes(text.getBytes(StandardCharsets.UTF_8)));
    }

    /** A whole file's, on this thread. */
    static String of(SourceFile file) {
        return joined(sections(new Prefix(file)).stream().map(Workers.Task::run).toList());
    }

    static List<String> of(List<Prefix> prefixes, FileScans engine) {
        List<List<Workers.Task<String>>> sections =
                prefixes.stream().map(Digests::sections).toList();
        Iterator<String> hashes = engine.workers(
                        prefixes.stream().mapToLong(Prefix::length).sum())
                .run(sections.stream().flatMap(List::stream).toList())
                .iterator();
        return sections.stream()
                .map(tasks -> joined(tasks.stream().map(task -> hashes.next()).toList()))
                .toList();
    }

    private static String joined(List<String> sections) {
        return sections.size() == 1 ? sections.get(0) : of(String.join("", sections));
    }

    private static List<Workers.Task<String>> sections(Prefix prefix) {
        return LongStream.iterate(0, from -> from == 0 || from < prefix.length, from -> from + SECTION_BYTES)
                .<Workers.Task<String>>mapToObj(
                        from -> () -> section(prefix.file, from, Math.min(SECTION_BYTES, prefix.length - from)))
                .toList();
    }

    private static String section(SourceFile file, long from, long length) {
        HashStream128 hash = Hashing.xxh3_128().hashStream();
        byte[] buffer = new byte[(int) Math.min(BUFFER, length + 1)];
        try (InputStream bytes =
                Channels.newInputStream(Files.newByteChannel(file.path()).position(from))) {
            long left = length;
            for (int count;
                    left > 0 && (count = bytes.read(buffer, 0, (int) Math.min(buffer.length, left))) > 0;
                    left -= count) {
                hash.putBytes(buffer, 0, count);
            }
        } catch (IOException e) {
            throw unreadable(file, e);
        }
        return hex(hash);
    }

    static StarwrightException unreadable(SourceFile file, IOException cause) {
        return StarwrightException.system(
                file.label() + " cannot be read: " + cause, "Check that it is there and that you may read it.", cause);
    }

    private static String hex(HashStream128 hash) {
        return HexFormat.of().formatHex(hash.get().toByteArray());
    }
}

package org.starwright.load;

import com.dynatrace.hash4j.hashing.HashStream128;
import com.dynatrace.hash4j.hashing.Hashing;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.HexFormat;
import org.starwright.error.StarwrightException;
import org.starwright.source.SourceFile;

/** Fingerprints of texts and files. They are stored, so the function must stay XXH3-128. */
final class Digests {
    private static final int BUFFER = 1 << 18;

    private Digests() {}

    static String of(String text) {
        return hex(Hashing.xxh3_128().hashStream().putBytes(text.getBytes(StandardCharsets.UTF_8)));
    }

    /** The fingerprint of a file's first bytes. */
    static String of(SourceFile file, long length) {
        HashStream128 hash = Hashing.xxh3_128().hashStream();
        byte[] buffer = new byte[(int) Math.min(BUFFER, length + 1)];
        try (InputStream bytes = Files.newInputStream(file.path())) {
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

package org.starwright.semantic;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.starwright.engine.EngineException;
import org.starwright.engine.Replacement;
import org.starwright.error.StarwrightException;

/** Writes files so that a reader sees the old one or the new one, and never a part. */
public final class WholeFiles {
    /** Fills a file. */
    public interface Content {
        void writeTo(Path file) throws IOException;
    }

    private WholeFiles() {}

    /** The file's text; empty if there is no such file. */
    static String text(Path file) {
        try {
            return Files.exists(file) ? new String(Files.readAllBytes(file), StandardCharsets.UTF_8) : "";
        } catch (IOException e) {
            throw StarwrightException.system(file + " cannot be read: " + e, "Check its permissions.", e);
        }
    }

    /** Returns false if the file held that text already, and was left alone. */
    public static boolean write(Path file, String text) {
        boolean differs = !text.equals(text(file));
        if (differs) {
            write(file, draft -> Files.writeString(draft, text));
        }
        return differs;
    }

    static void write(Path file, Content content) {
        try (Replacement next = new Replacement(file)) {
            content.writeTo(next.draft());
            try (FileChannel written = FileChannel.open(next.draft(), StandardOpenOption.WRITE)) {
                written.force(true);
            }
            next.commit();
        } catch (IOException | EngineException e) {
            throw StarwrightException.system(
                    file + " cannot be written: " + e, "Check the folder's permissions and free space.", e);
        }
    }
}

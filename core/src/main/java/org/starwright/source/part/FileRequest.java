package org.starwright.source.part;

import java.nio.file.FileSystemException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.starwright.error.Position;
import org.starwright.error.StarwrightException;
import org.starwright.model.ReadOptions;
import org.starwright.source.SourceFile;

/** A file that an object reads, and how. */
public record FileRequest(String object, SourceFile file, ReadOptions options) {
    /** The most columns that a source may have. */
    public static final int MOST_COLUMNS = 4096;

    public static long bytes(List<FileRequest> requests) {
        return requests.stream().mapToLong(request -> request.file().size()).sum();
    }

    /** The file's own extension in lower case, under any {@code .gz}. */
    public String extension() {
        String name = file.baseName().toLowerCase(Locale.ROOT).replaceFirst("\\.gz$", "");
        return name.substring(name.lastIndexOf('.') + 1);
    }

    /** The refusal of the whole file, for a fault at that line or, with 0, in no one line. */
    public StarwrightException refusal(long line, String problem, @Nullable String hint) {
        return StarwrightException.data(new Position(file.label(), line), object + ": " + problem, hint);
    }

    public StarwrightException unreadable(Exception cause) {
        String reason = cause instanceof FileSystemException
                ? "it is gone, or may not be opened"
                : Objects.requireNonNullElse(cause.getMessage(), "it ends too early");
        return refusal(0, "the file cannot be read: " + reason, "Check that it is whole and readable, and run again.");
    }

    public StarwrightException tooManyColumns(long line) {
        return refusal(
                line,
                "the file has more than " + MOST_COLUMNS + " columns, which is the limit.",
                "Give it one row per record, not one column.");
    }
}

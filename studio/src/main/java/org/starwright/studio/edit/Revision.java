package org.starwright.studio.edit;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.starwright.error.StarwrightException;
import org.starwright.model.read.MetastoreReader;

/** A file as it was read, and the text that it is to have. */
public record Revision(Document before, String text) {
    public byte[] bytes() {
        return before.encode(text);
    }

    /** Writes the files, unless one of them has changed since it was read. A reader never sees a part of one. */
    public static synchronized void save(List<Revision> revisions) {
        Map<Path, Path> drafts = new LinkedHashMap<>();
        try {
            try {
                for (Revision revision : revisions) {
                    Path file = MetastoreReader.real(revision.before.path());
                    Path draft = file.resolveSibling("." + UUID.randomUUID() + ".tmp");
                    drafts.put(draft, file);
                    revision.prepare(draft, file);
                }
                for (Revision revision : revisions) {
                    if (!revision.before.isCurrent()) {
                        throw StarwrightException.model(
                                null,
                                revision.before.name()
                                        + " was changed by another program just now, so nothing was saved.",
                                "Look at the change once more, and save again.");
                    }
                }
                for (Map.Entry<Path, Path> draft : drafts.entrySet()) {
                    Files.move(draft.getKey(), draft.getValue(), StandardCopyOption.ATOMIC_MOVE);
                }
            } finally {
                for (Path draft : drafts.keySet()) {
                    Files.deleteIfExists(draft);
                }
            }
        } catch (IOException e) {
            throw StarwrightException.system(
                    "The change cannot be saved: " + e, "Check the folder's permissions and free space.", e);
        }
    }

    private void prepare(Path draft, Path file) throws IOException {
        if (before.exists() && !Files.isWritable(file)) {
            throw StarwrightException.model(
                    null, before.name() + " is read-only.", "Make it writable, and save again.");
        }
        Files.createDirectories(Objects.requireNonNull(file.getParent()));
        Files.createFile(draft);
        // A model that only its owner may read can hold a password.
        if (before.exists() && Files.getFileAttributeView(file, PosixFileAttributeView.class) != null) {
            Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(file));
        }
        Files.write(draft, bytes());
        try (FileChannel written = FileChannel.open(draft, StandardOpenOption.WRITE)) {
            written.force(true);
        }
    }
}

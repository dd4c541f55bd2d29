package org.starwright.studio.edit;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.starwright.error.StarwrightException;

/** A project's folder. Nothing is written through it to a place outside, be that by {@code ..} or by a symbolic link. */
public record ProjectFolder(Path root) {
    public static final int MOST_UPLOAD_GIGABYTES = 2;
    private static final String UPLOADS = "data/";
    private static final int MOST_FILES_SEEN = 20_000;
    private static final Pattern DATA_FILE =
            Pattern.compile("(?i).+\\.((csv|tsv|txt|json|jsonl|ndjson)(\\.gz)?|parquet|xlsx|btx)");

    public ProjectFolder {
        root = root.toAbsolutePath().normalize();
    }

    /** The place of a file or folder that may be written, whether or not it exists. */
    public Path inside(String name) {
        try {
            Path path = root.resolve(name.replace('\\', '/')).normalize();
            Path existing = path;
            while (existing != null && !Files.exists(existing, LinkOption.NOFOLLOW_LINKS)) {
                existing = existing.getParent();
            }
            if (path.startsWith(root)
                    && existing != null
                    && Files.exists(existing)
                    && existing.toRealPath().startsWith(root.toRealPath())) {
                return path;
            }
        } catch (InvalidPathException | IOException e) {
            throw StarwrightException.model(
                    null, "'" + name + "' is not a path that can be written.", "Choose another.");
        }
        throw StarwrightException.model(
                null,
                "'" + name + "' lies outside the project, or behind a link that leads out of it.",
                "The studio writes only inside the project's folder.");
    }

    /** Whether the path lies inside. */
    public boolean holds(String name) {
        try {
            inside(name);
            return true;
        } catch (StarwrightException outside) {
            return false;
        }
    }

    public String nameOf(Path path) {
        return root.relativize(path).toString().replace('\\', '/');
    }

    public Document read(String name, Charset usual) {
        Path path = inside(name);
        return Document.read(nameOf(path), path, usual);
    }

    public Document read(String name) {
        return read(name, StandardCharsets.UTF_8);
    }

    /** The files that can be sources. */
    public List<String> dataFiles() {
        List<String> found = new ArrayList<>();
        try {
            Path real = root.toRealPath();
            Files.walkFileTree(real, new SimpleFileVisitor<>() {
                private int seen;

                @Override
                public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
                    return !folder.equals(real)
                                    && String.valueOf(folder.getFileName()).matches("\\..*|metastore|warehouse")
                            ? FileVisitResult.SKIP_SUBTREE
                            : FileVisitResult.CONTINUE;
                }

                @Override
                public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) throws IOException {
                    if (DATA_FILE.matcher(String.valueOf(file.getFileName())).matches()
                            && Files.isRegularFile(file)
                            && (!attributes.isSymbolicLink()
                                    || file.toRealPath().startsWith(real))) {
                        found.add(real.relativize(file).toString().replace('\\', '/'));
                    }
                    return ++seen < MOST_FILES_SEEN ? FileVisitResult.CONTINUE : FileVisitResult.TERMINATE;
                }

                @Override
                public FileVisitResult visitFileFailed(Path file, IOException unreadable) {
                    return FileVisitResult.CONTINUE;
                }
            });
        } catch (IOException e) {
            throw StarwrightException.system(root + " cannot be listed: " + e, "Check its permissions.", e);
        }
        return found.stream().sorted().toList();
    }

    /** Stores a data file under {@code data/} and returns its name. It replaces no other, and appears only when whole. */
    public String upload(String fileName, InputStream content) {
        if (!DATA_FILE.matcher(fileName).matches() || !fileName.matches("(?!\\.)[^/\\\\*?\\[\\]{}:\\p{Cc}]{1,200}")) {
            throw StarwrightException.model(
                    null,
                    "'" + fileName + "' cannot be uploaded.",
                    "A file is .csv, .tsv, .txt, .json, .jsonl, .parquet, .xlsx or .btx, and its name has none of / \\ : * ? [ ] { }.");
        }
        String name = UPLOADS + fileName;
        Path file = inside(name);
        Path part = file.resolveSibling("." + UUID.randomUUID() + ".tmp");
        long limit = (long) MOST_UPLOAD_GIGABYTES << 30;
        try {
            Files.createDirectories(inside(UPLOADS));
            try {
                try (OutputStream stored = Files.newOutputStream(part)) {
                    if (IOUtils.copyLarge(content, stored, 0, limit + 1) > limit) {
                        throw tooLarge();
                    }
                }
                if (!Files.exists(file)) {
                    Files.move(part, file);
                } else if (Files.mismatch(part, file) >= 0) {
                    throw StarwrightException.model(
                            null,
                            name + " exists already, with other content.",
                            "Rename your file, or pick the one that is there.");
                }
            } finally {
                Files.deleteIfExists(part);
            }
        } catch (IOException e) {
            throw StarwrightException.system(
                    name + " cannot be stored: " + e, "Check the folder's permissions and free space.", e);
        }
        return name;
    }

    public static StarwrightException tooLarge() {
        return StarwrightException.model(
                null,
                "An upload may have " + MOST_UPLOAD_GIGABYTES + " GB.",
                "Copy a larger file into the project's folder.");
    }
}

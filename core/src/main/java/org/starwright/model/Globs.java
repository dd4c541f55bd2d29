package org.starwright.model;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import org.starwright.error.StarwrightException;

/** Finds the files that a path or glob of the model names. */
public final class Globs {
    private static final Pattern GLOB_CHARACTER = Pattern.compile("[*?\\[{]");

    private Globs() {}

    public static boolean isGlob(String pattern) {
        return GLOB_CHARACTER.matcher(pattern).find();
    }

    /**
     * The files in no order; none if a plain path is missing. A file that has the pattern as its very name wins
     * over the glob. Wildcards never match hidden files and folders, or Office's lock files.
     */
    public static Set<Path> match(Path project, Located pattern) {
        String text = pattern.text().replace('\\', '/');
        try {
            Set<Path> found = new HashSet<>();
            if (isFile(project, text)) {
                found.add(project.resolve(text).normalize());
            } else if (isGlob(text)) {
                List<String> segments = Pattern.compile("/+")
                        .splitAsStream(text.replaceAll("\\*\\*(?=[^/*])", "**/*"))
                        .toList();
                collect(project, text.startsWith("/") ? withRoot(segments) : segments, found);
            } else if (Files.isDirectory(project.resolve(text))) {
                throw StarwrightException.model(
                        pattern.position(),
                        "The file '" + text + "' is a folder.",
                        "Name the files in it, such as '" + text.replaceAll("/$", "") + "/*.csv'.");
            }
            return found;
        } catch (PatternSyntaxException | InvalidPathException e) {
            throw StarwrightException.model(
                    pattern.position(), "'" + text + "' is not a valid path or glob.", "Close each [ and {.");
        } catch (IOException | UncheckedIOException e) {
            throw unlisted(pattern, e);
        }
    }

    public static StarwrightException unlisted(Located pattern, Exception cause) {
        return StarwrightException.system(
                "The files '" + pattern.text() + "' cannot be listed: " + cause.getMessage(), null, cause);
    }

    private static List<String> withRoot(List<String> segments) {
        return Stream.concat(Stream.of("/"), segments.stream().skip(1)).toList();
    }

    private static boolean isFile(Path project, String text) {
        return new File(text).isAbsolute() ? new File(text).isFile() : new File(project.toFile(), text).isFile();
    }

    private static void collect(Path at, List<String> segments, Set<Path> found) throws IOException {
        if (segments.isEmpty()) {
            if (Files.isRegularFile(at)) {
                found.add(at.normalize());
            }
            return;
        }
        String segment = segments.get(0);
        List<String> rest = segments.subList(1, segments.size());
        if (!isGlob(segment)) {
            collect(at.resolve(segment.endsWith(":") ? segment + "/" : segment), rest, found);
        } else if (segment.equals("**")) {
            collect(at, rest.isEmpty() ? List.of("*") : rest, found);
            for (Path child : visibleChildren(at)) {
                if (Files.isDirectory(child, LinkOption.NOFOLLOW_LINKS)) {
                    collect(child, segments, found);
                }
            }
        } else {
            // Windows refuses a wildcard in a path, so the segment is never made one.
            PathMatcher matcher = at.getFileSystem().getPathMatcher("glob:" + segment);
            for (Path child : visibleChildren(at)) {
                if (matcher.matches(child.getFileName()) || segment.equals(String.valueOf(child.getFileName()))) {
                    collect(child, rest, found);
                }
            }
        }
    }

    private static List<Path> visibleChildren(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> children = Files.list(folder)) {
            return children.filter(child -> {
                        String name = String.valueOf(child.getFileName());
                        return !name.startsWith(".") && !name.startsWith("~$");
                    })
                    .toList();
        }
    }
}

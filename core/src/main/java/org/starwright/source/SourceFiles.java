package org.starwright.source;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import org.starwright.error.StarwrightException;
import org.starwright.model.Located;

/** Finds the files that a path or glob names. */
public final class SourceFiles {
    /** Compares runs of digits by value and the rest regardless of case, so that {@code sales9} precedes {@code sales10}. */
    public static final Comparator<String> NATURAL_ORDER =
            ((Comparator<String>) SourceFiles::compareNaturally).thenComparing(Comparator.naturalOrder());

    private static final Pattern GLOB_CHARACTER = Pattern.compile("[*?\\[{]");

    private SourceFiles() {}

    public static boolean isGlob(String pattern) {
        return GLOB_CHARACTER.matcher(pattern).find();
    }

    /**
     * The files in natural order; none if a plain path is missing. A file that has the pattern as its very name wins
     * over the glob. Wildcards never match hidden files and folders, or Office's lock files.
     */
    public static List<SourceFile> match(Path directory, Located pattern) {
        Path project = directory.toAbsolutePath().normalize();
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
            List<SourceFile> files = new ArrayList<>();
            for (Path path : found) {
                files.add(describe(project, path));
            }
            files.sort(Comparator.comparing(SourceFile::label, NATURAL_ORDER));
            return files;
        } catch (PatternSyntaxException | InvalidPathException e) {
            throw StarwrightException.model(
                    pattern.position(), "'" + text + "' is not a valid path or glob.", "Close each [ and {.");
        } catch (IOException | UncheckedIOException e) {
            throw StarwrightException.system("The files '" + text + "' cannot be listed: " + e.getMessage(), null, e);
        }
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
            PathMatcher matcher = at.getFileSystem().getPathMatcher("glob:" + segment);
            for (Path child : visibleChildren(at)) {
                if (matcher.matches(child.getFileName()) || child.endsWith(segment)) {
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

    private static SourceFile describe(Path project, Path path) throws IOException {
        BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
        Path shown = Objects.equals(project.getRoot(), path.getRoot()) ? project.relativize(path) : path;
        return new SourceFile(
                path,
                shown.toString().replace(File.separatorChar, '/'),
                attributes.size(),
                attributes.lastModifiedTime().to(TimeUnit.NANOSECONDS));
    }

    private static int compareNaturally(String left, String right) {
        int l = 0;
        int r = 0;
        while (l < left.length() && r < right.length()) {
            int leftEnd = endOfDigits(left, l);
            int rightEnd = endOfDigits(right, r);
            int order;
            if (leftEnd > l && rightEnd > r) {
                order = new BigInteger(left.substring(l, leftEnd))
                        .compareTo(new BigInteger(right.substring(r, rightEnd)));
                l = leftEnd;
                r = rightEnd;
            } else {
                order = Character.compare(
                        Character.toLowerCase(left.charAt(l++)), Character.toLowerCase(right.charAt(r++)));
            }
            if (order != 0) {
                return order;
            }
        }
        return Integer.compare(left.length() - l, right.length() - r);
    }

    private static int endOfDigits(String text, int from) {
        int end = from;
        while (end < text.length() && text.charAt(end) >= '0' && text.charAt(end) <= '9') {
            end++;
        }
        return end;
    }
}

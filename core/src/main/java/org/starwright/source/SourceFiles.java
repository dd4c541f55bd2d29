package org.starwright.source;

import java.io.File;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.starwright.model.Globs;
import org.starwright.model.Located;

/** Lists source files with their sizes and times. */
public final class SourceFiles {
    /** Compares runs of digits by value and the rest regardless of case, so that {@code sales9} precedes {@code sales10}. */
    public static final Comparator<String> NATURAL_ORDER =
            ((Comparator<String>) SourceFiles::compareNaturally).thenComparing(Comparator.naturalOrder());

    private SourceFiles() {}

    /** The files of {@link Globs#match}, in natural order. */
    public static List<SourceFile> match(Path directory, Located pattern) {
        Path project = directory.toAbsolutePath().normalize();
        List<SourceFile> files = new ArrayList<>();
        try {
            for (Path path : Globs.match(project, pattern)) {
                files.add(describe(project, path));
            }
        } catch (IOException e) {
            throw Globs.unlisted(pattern, e);
        }
        files.sort(Comparator.comparing(SourceFile::label, NATURAL_ORDER));
        return files;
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

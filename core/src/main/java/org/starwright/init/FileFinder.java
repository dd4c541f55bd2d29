package org.starwright.init;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.starwright.error.Position;
import org.starwright.error.StarwrightException;
import org.starwright.model.Located;
import org.starwright.model.ReadOptions;
import org.starwright.source.Part;
import org.starwright.source.SourceFile;
import org.starwright.source.SourceFiles;
import org.starwright.source.SourceReader;
import org.starwright.source.part.FileRequest;
import org.starwright.source.workbook.WorkbookSheets;

/** Finds the files and sheets that may hold tables, and reads their headers. */
final class FileFinder {
    /** A file, or one sheet of it. The sheet is null where the workbook has no other. */
    record Found(SourceFile file, @Nullable String sheet, Part part) {
        String label() {
            return file.label() + (sheet == null ? "" : ", sheet " + sheet);
        }

        /** The file's name without its extensions. */
        String stem() {
            return file.baseName().replaceFirst("(?i)(?<=.)\\.[a-z]+(\\.gz)?$", "");
        }
    }

    private static final int MOST_FILES = 20_000;
    private static final Pattern TABLE_FILE =
            Pattern.compile("(?i).*\\.(csv|tsv|tab|psv|txt|json|jsonl|ndjson|xlsx|xlsm|parquet|pq|btx)(\\.gz)?");
    private static final Pattern PROSE_FILE =
            Pattern.compile("(?i)(licen[cs]e|readme|source|notice|copying|changelog|authors)([-_.].*)?\\.txt");

    private final SourceReader reader;
    private final Path project;
    private final List<String> passedOver;

    FileFinder(SourceReader reader, Path project, List<String> passedOver) {
        this.reader = reader;
        this.project = project;
        this.passedOver = passedOver;
    }

    List<Found> find(List<Path> paths) {
        Map<String, SourceFile> files = new TreeMap<>(SourceFiles.NATURAL_ORDER);
        Set<String> named = new HashSet<>();
        for (Path path : paths) {
            boolean folder = Files.isDirectory(path);
            String pattern = path.toAbsolutePath().normalize().toString();
            List<SourceFile> matches = match(project, folder ? escaped(pattern) + "/**" : pattern);
            if (matches.isEmpty() && !folder) {
                throw StarwrightException.model(
                        null, "There is no file or folder '" + path + "'.", "Check the path's spelling.");
            }
            matches.forEach(file -> files.put(file.label(), file));
            matches.stream().filter(file -> !folder).forEach(file -> named.add(file.label()));
        }
        if (files.size() > MOST_FILES) {
            throw StarwrightException.model(
                    null,
                    "The paths hold more than " + MOST_FILES + " files, which is the limit.",
                    "Name the folders with the data.");
        }
        List<Found> found = new ArrayList<>();
        for (SourceFile file : files.values()) {
            if (PROSE_FILE.matcher(file.baseName()).matches()
                    || !(named.contains(file.label())
                            || TABLE_FILE.matcher(file.baseName()).matches())) {
                passedOver.add(file.label() + " is passed over: by its name it is no table.");
                continue;
            }
            try {
                List<String> sheets = sheets(file);
                if (sheets.size() > 1) {
                    sheets.forEach(sheet -> open(file, sheet, false).ifPresent(found::add));
                } else {
                    open(file, null, named.contains(file.label())).ifPresent(found::add);
                }
            } catch (StarwrightException e) {
                passedOver.add(refusal(file.label(), e));
            }
        }
        return found;
    }

    static List<SourceFile> match(Path project, String pattern) {
        return SourceFiles.match(project, new Located(pattern, new Position(pattern, 0)));
    }

    private static String escaped(String path) {
        return path.replaceAll("[*?\\[{]", "[$0]");
    }

    static String refusal(String label, StarwrightException cause) {
        return label + " is passed over: " + cause.problem().replaceFirst("^init: ", "")
                + (cause.hint() == null ? "" : " Add it to the model yourself. " + cause.hint());
    }

    static ReadOptions options(@Nullable String sheet, List<String> nulls) {
        return new ReadOptions(null, null, null, sheet, null, nulls, false);
    }

    private Optional<Found> open(SourceFile file, @Nullable String sheet, boolean named) {
        Found found = new Found(file, sheet, reader.file("init", file, options(sheet, List.of())));
        List<String> columns = found.part().columns();
        boolean mayBeProse = sheet != null || (!named && file.baseName().matches("(?i).*\\.txt"));
        if (columns.isEmpty() || (mayBeProse && columns.size() == 1)) {
            passedOver.add(found.label() + " is passed over: it holds no table.");
            return Optional.empty();
        }
        return Optional.of(found);
    }

    private List<String> sheets(SourceFile file) {
        if (!file.baseName().matches("(?i).*\\.xls[xm]")) {
            return List.of();
        }
        return WorkbookSheets.visible(new FileRequest("init", file, ReadOptions.NONE));
    }
}

package org.starwright.init;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.starwright.init.FileFinder.Found;
import org.starwright.model.Globs;
import org.starwright.source.SourceFile;
import org.starwright.sql.ColumnNames;

/** Files of one layout and of like names, which are one table. */
record FileGroup(List<Found> files) {
    private static final Pattern SERIAL =
            Pattern.compile("(?<![a-z])(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?"
                    + "|july?|aug(ust)?|sep(tember)?|oct(ober)?|nov(ember)?|dec(ember)?|q[1-4])(?![a-z])|\\d+");
    private static final int MOST_CODE_LIST_COLUMNS = 3;

    static List<FileGroup> of(List<Found> files) {
        Map<List<Object>, List<FileGroup>> families = new LinkedHashMap<>();
        for (Found file : files) {
            List<FileGroup> groups = families.computeIfAbsent(family(file), family -> new ArrayList<>());
            Optional<FileGroup> home =
                    groups.stream().filter(group -> group.takes(file)).findFirst();
            home.ifPresent(group -> group.files.add(file));
            if (home.isEmpty()) {
                groups.add(new FileGroup(new ArrayList<>(List.of(file))));
            }
        }
        return families.values().stream().flatMap(List::stream).toList();
    }

    private static List<Object> family(Found file) {
        String extension = file.file().baseName().substring(file.stem().length());
        return List.of(words(file.stem()).replaceFirst("_.*", ""), String.valueOf(file.sheet()), extension);
    }

    /** A name without the numbers and months that tell the files of a series apart. */
    private static String words(String name) {
        return ColumnNames.normalize(SERIAL.matcher(ColumnNames.normalize(name)).replaceAll("_"));
    }

    /** Unrelated tables share a layout too if it is only an id and a name, or numbered headings. */
    private boolean takes(Found next) {
        Found last = files.get(files.size() - 1);
        List<String> before = last.part().columns();
        List<String> columns = next.part().columns();
        boolean sameLayout = Set.copyOf(before).equals(Set.copyOf(columns));
        if (columns.stream().allMatch(column -> column.matches("\\p{L}{1,6}_?\\d+"))) {
            return sameLayout && next.stem().matches(".*\\d{4}.*");
        }
        if (words(last.stem()).equals(words(next.stem()))) {
            return sameLayout || (columns.containsAll(before) && before.size() > MOST_CODE_LIST_COLUMNS);
        }
        return sameLayout
                && columns.stream().anyMatch(Vocabulary::addsUp)
                && Stream.of(last, next)
                        .noneMatch(file -> file.stem().matches("(?i).*(budget|forecast|plan|target|return|refund).*"));
    }

    Found first() {
        return files.get(0);
    }

    String title() {
        String sheet = first().sheet();
        if (sheet != null) {
            return sheet.matches("(?i)(sheet|tabelle|feuil|hoja) ?\\d+") ? first().stem() + "_" + sheet : sheet;
        }
        if (files.size() == 1) {
            return first().stem();
        }
        String shared = words(sharedStart(
                        files.stream().map(file -> words(file.stem()) + "_").toList())
                .replaceFirst("[^_]*$", ""));
        Path folder = first().file().path().getParent();
        return shared.isEmpty() && folder != null ? String.valueOf(folder.getFileName()) : shared;
    }

    /** The value of {@code file}: a glob if one matches just these files, else their paths. */
    Object pattern(Path project) {
        List<String> labels = files.stream().map(file -> file.file().label()).toList();
        if (labels.size() == 1) {
            return labels.get(0);
        }
        String extension = first().file().baseName().substring(first().stem().length());
        String start = sharedStart(labels);
        String serials = first().file().label().replaceAll("\\d+([-_.]\\d+)*", "*");
        return Stream.of(
                        start.replaceFirst("\\d[-_.\\d]*$|(?<=[-_ /])\\p{L}+$", "") + "*" + extension,
                        start.replaceFirst("\\d[-_.\\d]*$", "") + "[0-9]*" + extension,
                        serials)
                .filter(glob -> !Globs.isGlob(start))
                .filter(glob -> FileFinder.match(project, glob).stream()
                        .map(SourceFile::label)
                        .toList()
                        .equals(labels))
                .<Object>map(glob -> glob)
                .findFirst()
                .orElse(labels);
    }

    private static String sharedStart(List<String> texts) {
        return StringUtils.getCommonPrefix(texts.toArray(String[]::new));
    }
}

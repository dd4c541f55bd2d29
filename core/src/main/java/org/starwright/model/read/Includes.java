package org.starwright.model.read;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.starwright.error.StarwrightException;
import org.starwright.model.shape.Value;
import org.starwright.model.yaml.Mapping;
import org.starwright.model.yaml.Node;
import org.starwright.model.yaml.Sequence;

/** Joins a model file and all that it includes. Each file counts once, and nothing may be said in two of them. */
final class Includes {
    private static final int MOST_FILES = 2_000;
    private static final Pattern WILDCARD = Pattern.compile("[*?\\[{]");

    private final Path project;
    private final Function<Path, Mapping> parser;
    private final Set<Path> seen = new HashSet<>();
    private final Deque<Path> waiting = new ArrayDeque<>();

    Includes(Path project, Function<Path, Mapping> parser) {
        this.project = project;
        this.parser = parser;
    }

    Mapping gather(Path main) {
        seen.add(main);
        Mapping whole = follow(parser.apply(main));
        while (!waiting.isEmpty()) {
            whole = join(whole, follow(parser.apply(waiting.remove())), "");
        }
        return whole;
    }

    private Mapping follow(Mapping file) {
        for (Value pattern : Value.root(file).items(ModelKeys.INCLUDE)) {
            List<Path> matches = matches(pattern);
            if (matches.isEmpty()) {
                throw pattern.error(
                        "No file matches '" + pattern.shown() + "'.",
                        "Paths are relative to the project's folder, and take no variables here.");
            }
            matches.stream().filter(seen::add).forEach(waiting::add);
            if (seen.size() > MOST_FILES) {
                throw pattern.error("The model passes the limit of " + MOST_FILES + " files.", "Narrow the glob.");
            }
        }
        return file.without(ModelKeys.INCLUDE.name());
    }

    private List<Path> matches(Value pattern) {
        String text = pattern.text().replace('\\', '/');
        Matcher wildcard = WILDCARD.matcher(text);
        if (!wildcard.find()) {
            return Stream.of(ModelReader.path(project, pattern))
                    .filter(Files::isRegularFile)
                    .toList();
        }
        int split = text.lastIndexOf('/', wildcard.start()) + 1;
        Path folder = ModelReader.path(project, pattern.part(text.substring(0, split) + "."));
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        String glob = text.substring(split);
        int depth = glob.contains("**") ? Integer.MAX_VALUE : glob.split("/", -1).length;
        try (Stream<Path> files = Files.walk(folder, depth, FileVisitOption.FOLLOW_LINKS)) {
            // To users '**/' is any number of folders, but to the JDK it is at least one.
            PathMatcher matcher = folder.getFileSystem().getPathMatcher("glob:" + glob.replace("**/", "{**/,}"));
            return files.filter(file -> matcher.matches(folder.relativize(file)) && Files.isRegularFile(file))
                    .sorted()
                    .toList();
        } catch (IllegalArgumentException e) {
            throw pattern.error("'" + text + "' is not a valid glob.", "Check its brackets.");
        } catch (IOException | UncheckedIOException e) {
            throw StarwrightException.system(
                    "The files of '" + text + "' cannot be listed: " + e.getMessage(), null, e);
        }
    }

    private static Mapping join(Mapping first, Mapping second, String section) {
        Map<String, Mapping.Entry> joined = new LinkedHashMap<>();
        first.entries().forEach(entry -> joined.put(entry.name(), entry));
        for (Mapping.Entry entry : second.entries()) {
            joined.merge(entry.name(), entry, (earlier, later) -> join(earlier, later, section));
        }
        return new Mapping(List.copyOf(joined.values()), first.position());
    }

    private static Mapping.Entry join(Mapping.Entry earlier, Mapping.Entry later, String section) {
        if (section.isEmpty()) {
            if (earlier.value().isNull() || later.value().isNull()) {
                return later.value().isNull() ? earlier : later;
            }
            if (earlier.value() instanceof Mapping first && later.value() instanceof Mapping second) {
                return new Mapping.Entry(earlier.key(), join(first, second, earlier.name() + "."));
            }
            if (earlier.value() instanceof Sequence first && later.value() instanceof Sequence second) {
                List<Node> items = Stream.concat(first.items().stream(), second.items().stream())
                        .toList();
                return new Mapping.Entry(earlier.key(), new Sequence(items, first.position()));
            }
        }
        throw StarwrightException.model(
                later.key().position(),
                "'" + section + later.name() + "' is already defined at "
                        + earlier.key().position() + ".",
                "Keep it in one file.");
    }
}

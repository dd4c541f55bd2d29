package org.starwright.model.read;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.starwright.error.StarwrightException;
import org.starwright.model.Globs;
import org.starwright.model.shape.Value;
import org.starwright.model.yaml.Mapping;
import org.starwright.model.yaml.Node;
import org.starwright.model.yaml.Sequence;

/** Joins a model file and all that it includes. Each file counts once, and nothing may be said in two of them. */
final class Includes {
    private static final int MOST_FILES = 2_000;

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
        return Globs.match(project, pattern.located()).stream().sorted().toList();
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

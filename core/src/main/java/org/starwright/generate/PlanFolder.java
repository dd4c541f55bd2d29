package org.starwright.generate;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.starwright.engine.Replacement;
import org.starwright.error.StarwrightException;
import org.starwright.report.GeneratedPlans;

/**
 * The folder of plans. Each file's first line names the file and its maker, so that a person's own files, and their
 * copies of plans, are never changed or removed.
 */
final class PlanFolder {
    private final Path folder;
    private final UnaryOperator<String> redaction;
    private final Map<String, Consumer<Consumer<String>>> files = new TreeMap<>();

    PlanFolder(Path folder, UnaryOperator<String> redaction) {
        this.folder = folder;
        this.redaction = redaction;
    }

    /** Adds a file, whose lines are asked for when it is written. */
    void add(String name, Consumer<Consumer<String>> lines) {
        files.put(name, lines);
    }

    private static String mark(String name) {
        return "-- " + name + ", written by 'starwright generate', which overwrites or removes it.";
    }

    private boolean isOurs(String name) throws IOException {
        Path file = folder.resolve(name);
        byte[] mark = mark(name).getBytes(StandardCharsets.UTF_8);
        if (!Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS) || !Files.isReadable(file)) {
            return false;
        }
        try (InputStream head = Files.newInputStream(file)) {
            return Arrays.equals(head.readNBytes(mark.length), mark);
        }
    }

    GeneratedPlans write(List<String> warnings) throws IOException {
        for (String name : files.keySet()) {
            if (Files.exists(folder.resolve(name)) && !isOurs(name)) {
                throw StarwrightException.system(
                        "%s is in the way of a plan, and Starwright did not write it.".formatted(folder.resolve(name)),
                        "Move it, or name another folder with --out. Nothing was written.",
                        null);
            }
        }
        List<String> changed = new ArrayList<>();
        for (Map.Entry<String, Consumer<Consumer<String>>> file : files.entrySet()) {
            if (write(file.getKey(), file.getValue())) {
                changed.add(file.getKey());
            }
        }
        return new GeneratedPlans(
                folder, List.copyOf(files.keySet()), changed, remove(name -> !files.containsKey(name)), warnings);
    }

    /** Returns whether the file differs from what was there. */
    private boolean write(String name, Consumer<Consumer<String>> lines) throws IOException {
        Path path = folder.resolve(name);
        try (Replacement file = new Replacement(path)) {
            try (BufferedWriter writer = Files.newBufferedWriter(file.draft())) {
                writer.append(mark(name)).append('\n');
                lines.accept(line -> {
                    try {
                        writer.append(redaction.apply(line)).append('\n');
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                });
            }
            boolean differs = !Files.exists(path) || Files.mismatch(path, file.draft()) >= 0;
            if (differs) {
                file.commit();
            }
            return differs;
        }
    }

    /** Removes those of the files that it once wrote which pass a test, and returns their names. */
    List<String> remove(Predicate<String> isUnwanted) throws IOException {
        List<String> removed = new ArrayList<>();
        for (Path object : children(folder)) {
            int before = removed.size();
            for (Path file : children(object)) {
                String name = object.getFileName() + "/" + file.getFileName();
                if (isUnwanted.test(name) && isOurs(name)) {
                    Files.delete(file);
                    removed.add(name);
                }
            }
            if (removed.size() > before && children(object).isEmpty()) {
                Files.delete(object);
            }
        }
        return removed;
    }

    private static List<Path> children(Path path) throws IOException {
        if (!Files.isDirectory(path) || !Files.isReadable(path)) {
            return List.of();
        }
        try (Stream<Path> children = Files.list(path)) {
            return children.sorted().toList();
        }
    }
}

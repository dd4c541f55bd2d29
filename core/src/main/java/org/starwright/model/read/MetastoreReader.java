package org.starwright.model.read;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.starwright.error.LaterFormat;
import org.starwright.error.StarwrightException;
import org.starwright.model.Metastore;
import org.starwright.model.StoredDimension;
import org.starwright.model.shape.Key;
import org.starwright.model.shape.Shape;
import org.starwright.model.shape.ShapeCheck;
import org.starwright.model.shape.Shapes;
import org.starwright.model.shape.Value;
import org.starwright.model.yaml.Budget;
import org.starwright.model.yaml.TextFile;
import org.starwright.model.yaml.Yaml;

/** Reads the shared dimensions that a metastore holds. */
public final class MetastoreReader {
    public static final int FORMAT = 1;

    private static final Key FORMAT_KEY = key("format", "The version of this file's format.");
    private static final Key NAME = key("name", "The shared dimension's name.");
    private static final Key PROJECT = key("project", "The folder of the project that saved it.");
    private static final Key MEMBERS = key("members", "The file that holds its members.");
    private static final Key VERSION = key("version", "Differs whenever its members do.");
    private static final Key SURROGATE = key("surrogate", "The column of surrogate keys.");
    private static final Key KEY = key("matched_by", "The columns that a fact's values match.");
    private static final Key KIND = key("kind", "How they match.");
    private static final Key HISTORY = new Key("history", Shapes.FLAG, "Whether members have versions.");
    private static final Key IGNORE_CASE = new Key("ignore_case", Shapes.FLAG, "Whether case is disregarded.");
    private static final Key EVERY = key("every_seconds", "A clock's step.");
    private static final Shape FILE = DefinitionReader.SHARED_DIMENSION.with(
            FORMAT_KEY, NAME, PROJECT, MEMBERS, VERSION, SURROGATE, KEY, KIND, HISTORY, IGNORE_CASE, EVERY);

    private final Path project;
    private final Metastore metastore;

    public MetastoreReader(Path project, Metastore metastore) {
        this.project = project;
        this.metastore = metastore;
    }

    private static Key key(String name, String description) {
        return new Key(name, Shapes.TEXTS, description);
    }

    public Optional<StoredDimension> find(String name) {
        return Optional.of(metastore.file(name, Metastore.DEFINITION))
                .filter(Files::exists)
                .map(file -> read(TextFile.read(project, file, null)));
    }

    /** The shared dimension of that name, if another project saved it. */
    public Optional<StoredDimension> findForeign(String name) {
        return find(name).filter(this::isForeign);
    }

    public boolean isForeign(StoredDimension stored) {
        return !real(stored.project()).equals(real(project));
    }

    /** All of them, by name. Files of other kinds may lie among them. */
    public List<StoredDimension> all() {
        if (!Files.isDirectory(metastore.folder())) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(metastore.folder())) {
            return files.filter(file -> file.toString().endsWith(Metastore.DEFINITION))
                    .sorted()
                    .map(file -> TextFile.read(project, file, null))
                    .filter(file -> parse(file).has(PROJECT))
                    .map(this::read)
                    .toList();
        } catch (IOException e) {
            throw StarwrightException.system(
                    "The metastore " + metastore.folder() + " cannot be listed: " + e, null, e);
        }
    }

    /** The path without symbolic links, as far as it exists. */
    public static Path real(Path path) {
        try {
            return path.toRealPath();
        } catch (IOException absent) {
            Path parent = path.getParent();
            return parent == null ? path : real(parent).resolve(path.getFileName());
        }
    }

    private static Value parse(TextFile file) {
        return Value.root(Yaml.parse(file, new Budget()));
    }

    public StoredDimension read(TextFile text) {
        Value file = parse(text);
        LaterFormat.refuse(
                "The metastore's file " + text.name(),
                file.find(FORMAT_KEY)
                        .map(format -> format.integer(1, Integer.MAX_VALUE))
                        .orElse(FORMAT),
                FORMAT);
        ShapeCheck.check(file, FILE);
        Path folder = real(metastore.folder());
        return new StoredDimension(
                DefinitionReader.read(file.require(NAME), file),
                text.text(),
                ModelReader.path(folder, file.require(PROJECT)),
                ModelReader.path(folder, file.require(MEMBERS)),
                file.prose(VERSION),
                new StoredDimension.Matching(
                        file.prose(SURROGATE),
                        file.require(KEY).items().stream().map(Value::text).toList(),
                        file.choice(KIND, StoredDimension.Kind.DIMENSION),
                        file.flag(HISTORY, false),
                        file.flag(IGNORE_CASE, false),
                        file.find(EVERY)
                                .map(every -> Duration.ofSeconds(every.integer(1, 86_400)))
                                .orElse(null)));
    }
}

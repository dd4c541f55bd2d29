package org.starwright.semantic;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Engine;
import org.starwright.error.StarwrightException;
import org.starwright.model.Located;
import org.starwright.model.Metastore;
import org.starwright.model.Model;
import org.starwright.model.StoredDimension;
import org.starwright.model.read.MetastoreReader;
import org.starwright.sql.ColumnNames;

/** Saves a project's shared dimensions to its metastore. */
final class MetastoreWriter {
    private static final String COMMENT = "A shared dimension. Each run of its project writes this file afresh.";

    private final Model model;
    private final Metastore metastore;
    private final Path folder;
    private final String project;

    MetastoreWriter(Model model) {
        this.model = model;
        this.metastore = model.semantics().metastore();
        this.folder = MetastoreReader.real(metastore.folder());
        this.project = relative(model.directory());
    }

    /** Paths are relative, so that projects and their metastore can move together. */
    private String relative(Path path) {
        Path real = MetastoreReader.real(path);
        String spelt = (Objects.equals(real.getRoot(), folder.getRoot()) ? folder.relativize(real) : real)
                .toString()
                .replace('\\', '/');
        return spelt.isEmpty() ? "." : spelt;
    }

    private DefinitionText heading() {
        return new DefinitionText(COMMENT, false)
                .add("format", MetastoreReader.FORMAT)
                .add("project", project);
    }

    /** The other project whose shared dimension has that name, unless it may be replaced. */
    private Optional<Path> obstacle(String name) {
        if (WholeFiles.text(metastore.file(name, Metastore.DEFINITION))
                .startsWith(heading().toString())) {
            return Optional.empty();
        }
        return new MetastoreReader(model.directory(), metastore)
                .findForeign(name)
                .filter(stored -> !metastore.takeOver())
                .map(StoredDimension::project);
    }

    void requireFree(Located name) {
        obstacle(name.text()).ifPresent(owner -> {
            throw StarwrightException.model(
                    name.position(),
                    "The shared dimension %s in the metastore %s belongs to the project %s."
                            .formatted(name.text(), metastore.folder(), owner),
                    "Rename this one, or remove it and link to the other, or replace the other with: run --take-over");
        });
    }

    /** Writes what differs from the metastore's files, and tells what came of it. */
    void save(SharedDimension dimension, Engine engine, Versions versions, Consumer<String> notes) {
        Path file = metastore.file(dimension.name(), Metastore.DEFINITION);
        Path members = metastore.file(dimension.name(), Metastore.MEMBERS);

        String version =
                savesMembers(dimension) ? versions.anywhere(dimension.provider().name()) : null;
        String text = text(
                dimension,
                version == null && model.spark() == null
                        ? relative(model.warehouse())
                        : String.valueOf(members.getFileName()),
                version);
        if (text.equals(WholeFiles.text(file)) && (version == null || Files.exists(members))) {
            return;
        }
        exclusively(() -> {
            Optional<Path> owner = obstacle(dimension.name());
            if (owner.isPresent()) {
                notes.accept("Leave the shared dimension %s to the project %s. --take-over replaces it."
                        .formatted(dimension.name(), owner.get()));
                return;
            }
            // The members come first, so that whoever reads a version finds members at least as new.
            if (version == null) {
                Files.deleteIfExists(members);
            } else {
                WholeFiles.write(
                        members,
                        draft -> engine.writes()
                                .writeParquet(
                                        "SELECT * FROM " + dimension.provider().table(), draft));
                notes.accept("Save the shared dimension " + dimension.name() + " to the metastore.");
            }
            WholeFiles.write(file, text);
        });
    }

    /** Members otherwise stay in the warehouse, which spares each load a copy. Others cannot open one on Spark. */
    private boolean savesMembers(SharedDimension dimension) {
        return metastore.named()
                || (model.spark() != null
                        && model.semantics().sharedDimensions().stream()
                                .anyMatch(stated -> stated.name().text().equals(dimension.name())));
    }

    private String text(SharedDimension dimension, String members, @Nullable String version) {
        StoredDimension.Matching matching = Objects.requireNonNullElse(
                dimension.provider().matching(),
                new StoredDimension.Matching(
                        null,
                        List.of(
                                dimension.keyIsStated()
                                        ? ColumnNames.normalize(dimension.key().name())
                                        : String.join("", dimension.provider().state().key)),
                        StoredDimension.Kind.DIMENSION,
                        false,
                        false,
                        null));
        Duration every = matching.every();
        return heading()
                .add("name", dimension.name())
                .add("members", members)
                .add("version", version)
                .add("kind", matching.kind().name().toLowerCase(Locale.ROOT))
                .add("surrogate", matching.surrogate())
                .addList("matched_by", matching.key())
                .add("history", matching.history() ? "true" : null)
                .add("ignore_case", matching.ignoreCase() ? "true" : null)
                .add("every_seconds", every == null ? null : every.toSeconds())
                .addBody("", dimension.definition())
                .toString();
    }

    private interface Writing {
        void perform() throws IOException;
    }

    /** A file lock keeps other processes out, but not this one's other threads. */
    private void exclusively(Writing writing) {
        synchronized (MetastoreWriter.class) {
            try (FileChannel lock = FileChannel.open(
                    Files.createDirectories(folder).resolve(".lock"),
                    StandardOpenOption.CREATE,
                    StandardOpenOption.WRITE)) {
                lock.lock();
                writing.perform();
            } catch (IOException e) {
                throw StarwrightException.system(
                        "The metastore " + metastore.folder() + " cannot be written: " + e,
                        "Check the folder that 'metastore' names, and its permissions.",
                        e);
            }
        }
    }
}

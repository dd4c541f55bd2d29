package org.starwright.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.starwright.cli.nights.Business;
import org.starwright.cli.nights.Night;

/** A command that is about to be cut short, with the project as it is before it, after it, and a night later. */
final class Mishap {
    /** What is cut short. */
    enum Kind {
        FIRST_RUN,
        RUN,
        UNDO,
        ERASE
    }

    private static final int EARLIER_NIGHTS = 3;
    private static final String ERASED = "C3";

    private final Kind kind;
    private final Mart mart;
    private final Path saved;
    private final Sandbox project;
    private final String[] command;
    private final Night following;
    private final Holdings before;
    private final Holdings after;
    private final Holdings later;
    private final List<String> filesLater;

    Mishap(Kind kind, long seed, Path folder, Mart mart) throws IOException, SQLException {
        this.mart = mart;
        this.kind = kind;
        this.saved = folder.resolve("saved");
        this.project = new Sandbox(Files.createDirectories(folder.resolve("project")));
        Business business = new Business(seed);
        for (int earlier = 0; kind != Kind.FIRST_RUN && earlier < EARLIER_NIGHTS; earlier++) {
            project.ok(deliver(business.next()));
        }
        this.command = switch (kind) {
            case FIRST_RUN, RUN -> deliver(business.next());
            case UNDO -> new String[] {"undo"};
            case ERASE -> new String[] {"erase", "customer", ERASED};
        };
        this.following = business.next();
        FileUtils.copyDirectory(folder().toFile(), saved.toFile());
        mart.save();
        this.before = Holdings.of(folder(), mart);
        project.ok(command);
        this.after = Holdings.of(folder(), mart);
        assertThat(after.warehouse()).isNotEqualTo(before.warehouse());
        assertThat(after.target()).isNotEqualTo(before.target());
        project.ok(deliver(following));
        this.later = Holdings.of(folder(), mart);
        this.filesLater = Holdings.names(folder());
    }

    private String[] deliver(Night night) throws IOException {
        night.deliverTo(folder());
        project.write("starwright.yaml", project.read("starwright.yaml").replace(Night.MART, mart.url()));
        return night.run();
    }

    Path folder() {
        return project.folder();
    }

    /** Puts the project back as it was, and gives the command's process, not yet started. */
    ProcessBuilder prepare() throws IOException, SQLException {
        mart.putBack();
        FileUtils.cleanDirectory(folder().toFile());
        FileUtils.copyDirectory(saved.toFile(), folder().toFile());
        ProcessBuilder process = Installation.starwright(folder(), command);
        process.environment().put("JAVA_OPTS", "-Djava.io.tmpdir=" + saved.getParent());
        return process;
    }

    boolean hasSynced() throws SQLException {
        return mart.tables(folder()).equals(after.target());
    }

    /** Checks that the command's work is all there. */
    void verifyDone() throws IOException, SQLException {
        assertThat(Holdings.of(folder(), mart)).isEqualTo(after);
    }

    /**
     * Checks that nothing is half done, and that carrying on ends as if nothing had happened.
     *
     * @return whether the warehouse had committed
     */
    boolean verifyAndCarryOn() throws IOException, SQLException {
        Holdings found = Holdings.of(folder(), mart);
        assertThat(found.warehouse()).as("the warehouse").isIn(before.warehouse(), after.warehouse());
        boolean committed = found.warehouse().equals(after.warehouse());
        Holdings latest = committed ? after : before;
        assertThat(found.target()).as("the target").isIn(before.target(), latest.target());
        assertThat(found.files().keySet()).containsAll(before.files().keySet());
        found.files()
                .forEach((name, lines) -> assertThat(lines)
                        .as(name)
                        .isIn(before.files().get(name), latest.files().get(name)));
        if (kind != Kind.UNDO || !committed) {
            project.ok(command);
            verifyDone();
        }
        if (kind == Kind.ERASE) {
            verifyErased();
        }
        project.ok(deliver(following));
        assertThat(Holdings.of(folder(), mart)).isEqualTo(later);
        assertThat(Holdings.names(folder())).as("the files left").isEqualTo(filesLater);
        return committed;
    }

    /** The sources and the target database's own file are beyond an erasure. */
    private void verifyErased() throws IOException {
        for (String name : Holdings.names(folder())) {
            if (!name.startsWith("customers/") && !name.startsWith("mart.db")) {
                assertThat(Files.readString(folder().resolve(name), StandardCharsets.ISO_8859_1)
                                .contains(" of " + ERASED + "."))
                        .as("%s has the erased name", name)
                        .isFalse();
            }
        }
    }
}

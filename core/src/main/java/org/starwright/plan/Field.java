package org.starwright.plan;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.starwright.error.Position;
import org.starwright.model.ColumnSpec;
import org.starwright.model.Derivation;
import org.starwright.model.Located;

/**
 * A column that is computed, with what it is computed from.
 *
 * @param spec its definition, in which each lookup has its match
 * @param reads the columns of its own row; its own name there stands for the source's value
 * @param label how messages name it: its name, or the option that it stands for
 */
public record Field(ColumnSpec spec, List<Located> reads, List<Need> needs, String label) {
    /** The model's {@code where}. */
    public static final String WHERE = "_where";

    /** The model's {@code snapshot_at}, or else its {@code changed_at}. */
    public static final String TIME = "_time";

    /** The model's {@code changed_at} where there is a {@code snapshot_at} too. */
    public static final String CHANGED = "_changed";

    /** The condition of {@code deletes}. */
    public static final String DELETED = "_deleted";

    /** The source file's base name. */
    public static final String FILE = "_file";

    public static String rule(int index) {
        return "_rule_" + index;
    }

    /** The source system of the translated column. */
    public static String system(String column) {
        return "_system_" + column;
    }

    /** The time that picks a link's version, where that is an expression. */
    public static String linkTime(String link) {
        return "_linked_at_" + link;
    }

    /** The time at which a lookup's candidate looks. */
    public static String moment(String column, int candidate) {
        return "_moment_" + candidate + "_" + column;
    }

    /** The source's value of a column that is also computed. */
    public static String original(String column) {
        return "_in_" + column;
    }

    public String name() {
        return spec.name().text();
    }

    public Position position() {
        return spec.name().position();
    }

    /** Whether it stands for an option, and is no column of the user's. */
    public boolean isInternal() {
        return name().startsWith("_");
    }

    public boolean readsSource() {
        return Located.texts(reads).contains(name());
    }

    /** The columns that it reads, by their names in the working rows. */
    public Set<String> workingReads() {
        return reads.stream()
                .map(read -> workingName(read.text()))
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    public String workingName(String read) {
        return read.equals(name()) ? original(read) : read;
    }

    public List<Derivation.Candidate> candidates() {
        return spec.derivation() instanceof Derivation.Lookup lookup ? lookup.candidates() : List.of();
    }

    /** Whether it is a lookup that keeps the value of its row's first load. */
    public boolean isFrozen() {
        return spec.derivation() instanceof Derivation.Lookup lookup && !lookup.refresh();
    }

    /** What it matches on, to tell whether a stored value came from this very lookup. */
    public String matching() {
        return candidates().stream()
                .map(candidate -> candidate.target()
                        + candidate.pairs().stream()
                                .map(pair -> " " + pair.own().text() + "="
                                        + pair.other().text())
                                .collect(Collectors.joining())
                        + (candidate.condition() == null
                                ? ""
                                : " " + candidate.condition().text()))
                .collect(Collectors.joining("; "));
    }
}

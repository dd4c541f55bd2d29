package org.starwright.row;

import java.time.LocalDateTime;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.starwright.engine.Engine;
import org.starwright.plan.Catalog;
import org.starwright.source.Conversions;
import org.starwright.sql.SqlType;
import org.starwright.state.Journal;
import org.starwright.state.ObjectState;
import org.starwright.state.Retyping;
import org.starwright.state.States;
import org.starwright.state.StoredRows;
import org.starwright.state.TableWriter;

/** What all parts of one run share. */
public final class RunContext {
    private final Engine engine;
    private final Catalog catalog;
    private final States states;
    private final Journal journal;
    private final Conversions conversions;
    private final Settings settings;
    private final Map<String, Tally> tallies = new LinkedHashMap<>();
    private final Set<String> warnings = new LinkedHashSet<>();
    private final Set<String> structures = new LinkedHashSet<>();

    /**
     * What the user chose for the run.
     *
     * @param withRows false when only structures are wanted
     * @param rehearsal whether all will be rolled back
     */
    public record Settings(
            long run, LocalDateTime asOf, boolean withRows, boolean rehearsal, boolean prune, boolean allowDeletes) {}

    public RunContext(Engine engine, Catalog catalog, States states, Journal journal, Settings settings) {
        this.engine = engine;
        this.catalog = catalog;
        this.states = states;
        this.journal = journal;
        this.conversions = new Conversions(engine);
        this.settings = settings;
    }

    public Engine engine() {
        return engine;
    }

    public Catalog catalog() {
        return catalog;
    }

    public States states() {
        return states;
    }

    public Journal journal() {
        return journal;
    }

    public Conversions conversions() {
        return conversions;
    }

    public Settings settings() {
        return settings;
    }

    public StoredRows stored(ObjectState state) {
        return new StoredRows(states, conversions, state);
    }

    public TableWriter writer(ObjectState state) {
        return journal.writer(state.name, state.tableName()).requiring(state.requiredIdentity());
    }

    public TableWriter keptWriter(ObjectState state) {
        return journal.writer(state.name, state.keptTable()).requiring(state.requiredIdentity());
    }

    /** The same value in another type, or null if that cannot hold it. */
    public String convert(String value, SqlType from, SqlType to) {
        return Retyping.exact(conversions, value, from, to);
    }

    public Tally tally(String object) {
        return tallies.computeIfAbsent(object, name -> new Tally());
    }

    public Map<String, Tally> tallies() {
        return Collections.unmodifiableMap(tallies);
    }

    public void warn(String warning) {
        warnings.add(redact(warning));
    }

    public List<String> warnings() {
        return List.copyOf(warnings);
    }

    /** Reports a change to a table's structure. */
    public void restructured(String sentence) {
        structures.add(sentence);
    }

    public List<String> structures() {
        return List.copyOf(structures);
    }

    /** The text without the values that came from the environment, which are never printed or stored. */
    public String redact(String text) {
        return catalog.model().databases().redact(text);
    }
}

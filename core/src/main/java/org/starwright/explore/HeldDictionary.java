package org.starwright.explore;

import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Engine;
import org.starwright.engine.Row;
import org.starwright.engine.duckdb.DuckDb;
import org.starwright.model.Dictionary;
import org.starwright.reference.Matcher;
import org.starwright.report.Grid;
import org.starwright.row.LookupTarget;
import org.starwright.source.Conversions;
import org.starwright.source.part.Cells;

/** A copy of a stored dictionary, which translates as a load does, but without an engine. Any number of threads may share it. */
public final class HeldDictionary {
    private final Dictionary definition;
    private final DictionaryRows rows;
    private final QuickForms forms;

    /** Filled before the ways are published. */
    private final Map<String, Row> byCode = new HashMap<>();

    private volatile @Nullable Map<Way, Row> ways;

    /** A value's form, for one system or for all. */
    private record Way(String form, @Nullable String system) {}

    public HeldDictionary(Dictionary definition, DictionaryRows rows) {
        this.definition = definition;
        this.rows = rows;
        this.forms = QuickForms.ignoring(definition.ignore());
    }

    public String name() {
        return definition.name();
    }

    /** The master's rows, in the order of their codes. */
    public Grid entries() {
        return rows.entries();
    }

    /** The translation's code, value, system and is_active. */
    public Optional<Grid> translations() {
        return Optional.ofNullable(rows.translationTexts());
    }

    /** For each value, its row among the {@link #entries}, if it has one. Values are trimmed as a file's are. */
    public List<Optional<Row>> translate(List<String> values, @Nullable String system) {
        Map<Way, Row> known = ways;
        known = known == null ? findWays() : known;
        String ownSystem = system == null ? null : QuickForms.system(system);
        List<String> trimmed = new ArrayList<>(values);
        trimmed.replaceAll(Cells::trim);
        Iterator<String> value = trimmed.iterator();
        List<Optional<Row>> entries = new ArrayList<>(values.size());
        for (String form : forms.values(trimmed)) {
            Row own = ownSystem == null ? null : known.get(new Way(form, ownSystem));
            String text = value.next();
            entries.add(
                    text.isEmpty()
                            ? Optional.empty()
                            : Optional.ofNullable(own == null ? known.get(new Way(form, null)) : own)
                                    .or(() -> numbered(text)));
        }
        return entries;
    }

    private Optional<Row> numbered(String value) {
        return definition.hasNumberedCodes() && value.matches("[0-9]+")
                ? Optional.ofNullable(byCode.get(value.replaceFirst("^0+(?=.)", "")))
                : Optional.empty();
    }

    /** The loader's own matcher settles which entry each form leads to, at the first question. */
    private synchronized Map<Way, Row> findWays() {
        Map<Way, Row> known = ways;
        if (known != null) {
            return known;
        }
        Iterator<Row> entry = entries().rows().iterator();
        rows.masterTexts().rows().forEach(texts -> byCode.put(texts.text(0), entry.next()));
        Map<Way, Row> found = new HashMap<>();
        try (Engine engine = DuckDb.inMemory(ZoneOffset.UTC)) {
            Function<Grid, LookupTarget> upload = part -> LookupTarget.of(
                    engine,
                    name(),
                    engine.upload("part", part.columns(), part.rows().iterator())
                            .table(),
                    List.of());
            new Matcher(
                            engine,
                            new Conversions(engine),
                            definition,
                            upload.apply(rows.masterTexts()),
                            translations().map(upload).orElse(null))
                    .ways(way -> Optional.ofNullable(byCode.get(way.text(2)))
                            .ifPresent(row -> found.put(new Way(way.text(0), (String) way.get(1)), row)));
        }
        ways = found;
        return found;
    }
}

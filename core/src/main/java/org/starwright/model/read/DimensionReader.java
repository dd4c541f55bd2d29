package org.starwright.model.read;

import java.util.List;
import org.starwright.model.Dimension;
import org.starwright.model.Header;
import org.starwright.model.Located;
import org.starwright.model.ModelObject;
import org.starwright.model.Rows;
import org.starwright.model.Source;
import org.starwright.model.shape.Key;
import org.starwright.model.shape.Shapes;
import org.starwright.model.shape.Value;

/** Reads {@code dimensions}. */
final class DimensionReader {
    private static final Key COMBINE = new Key(
            "combine", Shapes.TEXTS, "Makes a junk dimension: one member for each combination of these columns.");
    private static final Key IGNORE =
            new Key("ignore", Shapes.oneOrMany(Shapes.choice("case")), "[case] matches keys regardless of case.");
    private static final Key HISTORY =
            new Key("history", Shapes.TEXTS, "Type 2: the columns whose change makes a version, or all.");
    private static final Key FIXED = new Key("fixed", Shapes.TEXTS, "Type 0: the columns whose earliest value stays.");
    private static final Key PREVIOUS = new Key("previous", Shapes.TEXTS, "Type 3: adds previous_COLUMN for these.");
    private static final Key CURRENT = new Key("current", Shapes.TEXTS, "Type 6: adds current_COLUMN for these.");
    private static final Key SNAPSHOT_AT = new Key("snapshot_at", Shapes.TEXT, "SQL for the time of a whole extract.");
    private static final Key PERSONAL = Key.descriptive("personal", Shapes.TEXTS, "The columns that erase blanks.");
    static final Key HIERARCHIES =
            Key.descriptive("hierarchies", Shapes.mapOf(Shapes.TEXTS), "Named lists of levels, top first.");

    /** The keys that follow one member through time, and so need a business key. */
    private static final List<Key> CHANGE_KEYS = List.of(
            HISTORY,
            FIXED,
            PREVIOUS,
            CURRENT,
            LoadingReader.CHANGED_AT,
            SNAPSHOT_AT,
            DeletesReader.DELETES,
            TreeReader.TREE);

    private static final List<Key> MEMBER_KEYS =
            Shapes.fields("members", IGNORE, PERSONAL).with(CHANGE_KEYS).keys();
    private static final List<Key> FORMS =
            List.of(LoadingReader.KEY, COMBINE, CalendarReader.CALENDAR, ClockReader.CLOCK);

    static final Section SECTION = new Section(
            "dimensions",
            "Dimensions, calendars and clocks, stored as dim_NAME.",
            Shapes.fields("dimension")
                    .with(RowsReader.KEYS)
                    .with(FORMS)
                    .with(MEMBER_KEYS)
                    .with(HIERARCHIES)
                    .with(Section.KEYS),
            "dim_",
            DimensionReader::read);

    private DimensionReader() {}

    private static ModelObject read(Header header, Value dimension) {
        Key form = dimension
                .oneOf(FORMS)
                .orElseThrow(() -> dimension.error(
                        "A dimension needs a 'key'.",
                        "Name the columns that identify a member in 'key', or use 'combine', 'calendar' or 'clock'."));
        if (form.is(LoadingReader.KEY) || form.is(COMBINE)) {
            return members(header, dimension, form);
        }
        String reason = "does not apply to a " + form.name() + ", which makes its own rows.";
        dimension.refuse(SourceReader.KEYS, reason, "Remove it.");
        dimension.refuse(MEMBER_KEYS, reason, "Remove it.");
        Value options = dimension.require(form);
        Rows rows = RowsReader.read(dimension, new Source.Generated(options.position()));
        if (form.is(CalendarReader.CALENDAR)) {
            return CalendarReader.read(header, rows, options, hierarchies(dimension));
        }
        dimension.refuse(List.of(HIERARCHIES), "does not apply to a clock, which brings its own.", "Remove it.");
        return ClockReader.read(header, rows, options);
    }

    private static Dimension members(Header header, Value dimension, Key form) {
        boolean junk = form.is(COMBINE);
        Value keyColumns = dimension.require(form);
        List<Located> key = keyColumns.someColumns();
        if (junk) {
            dimension.refuse(
                    CHANGE_KEYS,
                    "does not apply beside 'combine', whose members never change.",
                    "Remove it, or use 'key'.");
        }
        Source source = junk
                ? SourceReader.find(dimension).orElse(new Source.Generated(keyColumns.position()))
                : SourceReader.require(dimension);
        dimension
                .find(DeletesReader.DELETES)
                .ifPresent(deletes -> deletes.refuse(
                        List.of(DeletesReader.MISSING_WITHIN),
                        "is only for facts and tables.",
                        "Use 'deletes: missing' or 'deletes: { when: CONDITION }'."));
        dimension.items(IGNORE).forEach(item -> item.word(List.of("case")));
        return new Dimension(
                header,
                RowsReader.read(dimension, source),
                key,
                junk,
                !dimension.items(IGNORE).isEmpty(),
                history(dimension),
                dimension.located(LoadingReader.CHANGED_AT),
                dimension.located(SNAPSHOT_AT),
                DeletesReader.read(dimension),
                dimension.columns(PERSONAL),
                TreeReader.read(dimension, key),
                hierarchies(dimension));
    }

    private static Dimension.History history(Value dimension) {
        boolean all =
                dimension.find(HISTORY).filter(history -> history.is("all")).isPresent();
        RowsReader.refuseOverlap(dimension, LoadingReader.KEY, FIXED);
        if (!all) {
            RowsReader.refuseOverlap(dimension, LoadingReader.KEY, HISTORY);
            RowsReader.refuseOverlap(dimension, HISTORY, FIXED);
        }
        return new Dimension.History(
                all,
                all ? List.of() : dimension.columns(HISTORY),
                dimension.columns(FIXED),
                dimension.columns(PREVIOUS),
                dimension.columns(CURRENT));
    }

    static List<Dimension.Hierarchy> hierarchies(Value dimension) {
        return dimension.columnEntries(HIERARCHIES).stream()
                .map(entry -> new Dimension.Hierarchy(
                        entry.name().located(), entry.value().someColumns()))
                .toList();
    }
}

package org.starwright.model.read;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.starwright.model.Located;
import org.starwright.model.Measure;
import org.starwright.model.shape.Key;
import org.starwright.model.shape.Shape;
import org.starwright.model.shape.Shapes;
import org.starwright.model.shape.Value;

/** Reads one of a fact's {@code measures}. */
final class MeasureReader {
    private static final Shape.Choice AGGREGATES = Shapes.choice(Measure.Aggregate.values());
    private static final List<Key> AGGREGATE_KEYS = AGGREGATES.words().stream()
            .map(word -> new Key(word, Shapes.TEXT, "The column to aggregate by " + word + "."))
            .toList();
    private static final Key FORMULA =
            new Key("formula", Shapes.TEXT, "Arithmetic over other measures, once aggregated.");
    private static final Key WHERE =
            new Key("where", Shapes.TEXT, "A SQL condition that chooses the facts that count.");
    private static final Key OVER_TIME =
            new Key("over_time", Shapes.choice("last"), "Makes a balance: only a period's last date with data counts.");
    private static final Key FORMAT = new Key("format", Shapes.TEXT, "A display format, such as #,##0.00.");
    private static final Key DESCRIPTION = new Key("description", Shapes.TEXT, "What the measure means.");

    static final Key MEASURES = Key.descriptive(
            "measures",
            Shapes.mapOf(AGGREGATES.or(Shapes.fields("measure")
                    .with(AGGREGATE_KEYS)
                    .with(FORMULA, WHERE, OVER_TIME, FORMAT, DESCRIPTION))),
            "Measures, each as COLUMN: AGGREGATE or NAME: { AGGREGATE: COLUMN }.");

    private MeasureReader() {}

    /** SQL that other tools are given, and that therefore holds no secret. */
    private static @Nullable Located published(Value measure, Key key) {
        return measure.find(key)
                .map(sql -> new Located(sql.name(), sql.position()))
                .orElse(null);
    }

    static Measure read(Value.Named entry, boolean factHasTime) {
        Value measure = entry.value();
        if (!factHasTime) {
            measure.refuse(List.of(OVER_TIME), "needs the fact's 'time'.", "Add 'time: COLUMN' to the fact.");
        }
        Measure.Aggregate aggregate =
                measure.isMap() ? Measure.Aggregate.SUM : measure.choice(Measure.Aggregate.values());
        Located column = entry.name().column();
        Optional<Key> stated = measure.oneOf(AGGREGATE_KEYS);
        if (measure.has(FORMULA)) {
            measure.refuse(AGGREGATE_KEYS, "cannot stand beside 'formula'.", "Keep one of them.");
            measure.refuse(
                    List.of(WHERE, OVER_TIME),
                    "does not apply to a formula.",
                    "Put it on the measures that the formula uses.");
            column = null;
        } else if (stated.isPresent()) {
            aggregate = Measure.Aggregate.valueOf(stated.get().name().toUpperCase(Locale.ROOT));
            Value operand = measure.require(stated.get());
            column = aggregate == Measure.Aggregate.COUNT && operand.is("*") ? null : operand.column();
        }
        return new Measure(
                entry.name().located(),
                aggregate,
                column,
                published(measure, FORMULA),
                published(measure, WHERE),
                measure.says(OVER_TIME, "last"),
                measure.prose(FORMAT),
                measure.prose(DESCRIPTION));
    }
}

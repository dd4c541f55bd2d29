package org.starwright.model.read;

import java.util.List;
import org.starwright.model.Deletes;
import org.starwright.model.shape.Key;
import org.starwright.model.shape.Shape;
import org.starwright.model.shape.Shapes;
import org.starwright.model.shape.Value;

/** Reads {@code deletes}. */
final class DeletesReader {
    private static final Shape.Choice WORDS = Shapes.choice("keep", "missing");
    private static final Key WHEN = new Key("when", Shapes.TEXT, "A SQL condition that marks a row as deleted.");
    static final Key MISSING_WITHIN = new Key(
            "missing_within",
            Shapes.TEXTS,
            "Removes the rows that their group lacks when it is sent again. Not for dimensions.");
    static final Key DELETES = new Key(
            "deletes", WORDS.or(Shapes.fields("deletes", WHEN, MISSING_WITHIN)), "What removes a row. Default: keep.");

    private DeletesReader() {}

    static Deletes read(Value object) {
        Value deletes = object.find(DELETES).orElse(null);
        if (deletes == null) {
            return new Deletes.Keep();
        }
        if (!deletes.isMap()) {
            return deletes.word(WORDS.words()).equals("keep") ? new Deletes.Keep() : new Deletes.Missing();
        }
        Key form = deletes.oneOf(List.of(WHEN, MISSING_WITHIN)).orElse(WHEN);
        return form.is(WHEN)
                ? new Deletes.When(deletes.require(WHEN).located())
                : new Deletes.MissingWithin(deletes.require(MISSING_WITHIN).someColumns());
    }
}

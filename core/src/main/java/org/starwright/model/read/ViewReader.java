package org.starwright.model.read;

import org.starwright.model.Header;
import org.starwright.model.View;
import org.starwright.model.shape.Key;
import org.starwright.model.shape.Shapes;
import org.starwright.model.shape.Value;

/** Reads {@code views}. */
final class ViewReader {
    private static final Key SQL = new Key("sql", Shapes.TEXT, "A SELECT over other objects.");

    static final Section SECTION = new Section(
            "views",
            "SELECT statements over other objects.",
            Shapes.TEXT.or(Shapes.fields("view", SQL).with(Section.KEYS)),
            "",
            ViewReader::read);

    private ViewReader() {}

    private static View read(Header header, Value view) {
        return new View(header, (view.isMap() ? view.require(SQL) : view).located());
    }
}

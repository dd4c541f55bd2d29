package org.starwright.model.read;

import java.util.List;
import java.util.Optional;
import org.starwright.model.ColumnRef;
import org.starwright.model.Enumeration;
import org.starwright.model.Header;
import org.starwright.model.Rows;
import org.starwright.model.shape.Key;
import org.starwright.model.shape.Shapes;
import org.starwright.model.shape.Value;

/** Reads {@code enumerations}. */
final class EnumerationReader {
    private static final Key OF = new Key("of", Shapes.TEXTS, "The columns whose values to number, as OBJECT.COLUMN.");
    private static final Key INDEX = new Key("index", Shapes.TEXT, "The number's column. Default: NAME_key.");
    private static final Key VALUE = new Key("value", Shapes.TEXT, "The value's column. Default: value.");

    static final Section SECTION = new Section(
            "enumerations",
            "Numbered lists of values, stored as NAME.",
            Shapes.fields("enumeration", OF, INDEX, VALUE).with(RowsReader.KEYS).with(Section.KEYS),
            "",
            EnumerationReader::read);

    private EnumerationReader() {}

    private static Enumeration read(Header header, Value enumeration) {
        Optional<Rows> numbered = SourceReader.find(enumeration).map(source -> RowsReader.read(enumeration, source));
        List<ColumnRef> of =
                enumeration.items(OF).stream().map(DerivationReader::columnRef).toList();
        if (numbered.isEmpty()) {
            enumeration.refuse(RowsReader.KEYS, "needs a source, such as 'file'.", "Add one, or remove it.");
            if (of.isEmpty()) {
                throw enumeration.error(
                        "It has no values to number.", "Add 'of: [OBJECT.COLUMN]', or a source such as 'file'.");
            }
        }
        String index = enumeration.find(INDEX).map(name -> name.column().text()).orElse(header.name() + "_key");
        String value = enumeration.find(VALUE).map(name -> name.column().text()).orElse("value");
        if (index.equals(value)) {
            throw enumeration.error("'index' and 'value' are both named '" + index + "'.", "Rename one.");
        }
        return new Enumeration(header, of, index, value, numbered.orElse(null));
    }
}

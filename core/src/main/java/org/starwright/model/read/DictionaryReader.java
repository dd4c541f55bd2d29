package org.starwright.model.read;

import java.util.Collections;
import java.util.EnumSet;
import java.util.Set;
import org.starwright.model.Dictionary;
import org.starwright.model.Header;
import org.starwright.model.shape.Key;
import org.starwright.model.shape.Shape;
import org.starwright.model.shape.Shapes;
import org.starwright.model.shape.Value;

/** Reads {@code dictionaries}. */
final class DictionaryReader {
    private static final Shape PART = Shapes.fields("dictionary_part").with(RowsReader.KEYS);
    private static final Key MASTER = new Key("master", PART, "Rows with the columns code and name.");
    private static final Key TRANSLATION =
            new Key("translation", PART, "Rows with the columns value, code and perhaps system.");
    private static final Key IGNORE = new Key(
            "ignore",
            Shapes.oneOrMany(Shapes.choice(Dictionary.Ignored.values())),
            "What matching disregards. Default: [case, spaces].");

    static final Section SECTION = new Section(
            "dictionaries",
            "Reference data, stored as ref_NAME and ref_NAME_translation.",
            Shapes.fields("dictionary", MASTER, TRANSLATION, IGNORE).with(Section.KEYS),
            "ref_",
            DictionaryReader::read);

    private DictionaryReader() {}

    private static Dictionary read(Header header, Value dictionary) {
        Set<Dictionary.Ignored> ignore = EnumSet.of(Dictionary.Ignored.CASE, Dictionary.Ignored.SPACES);
        if (dictionary.has(IGNORE)) {
            ignore.clear();
            dictionary.items(IGNORE).forEach(item -> ignore.add(item.choice(Dictionary.Ignored.values())));
        }
        return new Dictionary(
                header,
                RowsReader.read(dictionary.require(MASTER)),
                dictionary.find(TRANSLATION).map(RowsReader::read).orElse(null),
                Collections.unmodifiableSet(ignore));
    }
}

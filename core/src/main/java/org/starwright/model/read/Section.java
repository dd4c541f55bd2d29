package org.starwright.model.read;

import java.util.List;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import org.starwright.model.Dictionary;
import org.starwright.model.Header;
import org.starwright.model.Loading;
import org.starwright.model.ModelObject;
import org.starwright.model.Table;
import org.starwright.model.shape.Key;
import org.starwright.model.shape.Shape;
import org.starwright.model.shape.Shapes;
import org.starwright.model.shape.Signature;
import org.starwright.model.shape.Value;

/**
 * A top-level section of objects, and what all objects have in common.
 *
 * @param shape that of one object
 * @param prefix what its stored table's name starts with
 */
record Section(Key key, Shape shape, String prefix, BiFunction<Header, Value, ModelObject> reader) {
    private static final int LONGEST_NAME = 128;
    private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N}][\\p{L}\\p{M}\\p{N}_]*");

    private static final Key DESCRIPTION = Key.descriptive("description", Shapes.TEXT, "What the object is for.");
    private static final Key STORED_AS = Key.descriptive("stored_as", Shapes.TEXT, "The stored table's name.");
    static final Key STORE = new Key(
            "store", Shapes.FLAG, "false keeps a replaced table or a dictionary out of the warehouse. Default: true.");

    /** The keys of every object. */
    static final List<Key> KEYS = List.of(DESCRIPTION, STORED_AS, STORE, ExpectationsReader.EXPECT, Templates.FOR_EACH);

    Section(
            String name,
            String description,
            Shape shape,
            String prefix,
            BiFunction<Header, Value, ModelObject> reader) {
        this(new Key(name, Shapes.mapOf(shape), description), shape, prefix, reader);
    }

    ModelObject read(Value.Named entry) {
        Value body = entry.value();
        String name = entry.name().part(entry.name().shown()).object().text();
        if (!NAME.matcher(name).matches() || name.length() > LONGEST_NAME) {
            throw entry.name()
                    .error(
                            "'" + entry.name().shown() + "' cannot be an object's name.",
                            "Use up to " + LONGEST_NAME + " letters, digits and '_', and do not start with '_'.");
        }
        Header header = new Header(
                name,
                entry.name().position(),
                body.find(STORED_AS).map(Value::name).orElse(prefix + name),
                body.flag(STORE, true),
                body.prose(DESCRIPTION),
                key.name() + Signature.of(body.node(), shape));
        ModelObject object = reader.apply(header, body);
        boolean mayBeUnstored = object instanceof Dictionary
                || (object instanceof Table table && table.loading().mode() == Loading.Mode.REPLACE);
        if (!header.stored() && !mayBeUnstored) {
            throw body.require(STORE)
                    .error(
                            "'store: false' is only for dictionaries and for tables with 'load: replace'.",
                            "Remove it.");
        }
        return object;
    }
}

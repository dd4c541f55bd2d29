package org.starwright.model.read;

import org.starwright.model.Definition;
import org.starwright.model.shape.Key;
import org.starwright.model.shape.Shape;
import org.starwright.model.shape.Shapes;
import org.starwright.model.shape.Value;

/** Reads a shared dimension or a model. */
final class DefinitionReader {
    static final Key PROVIDER = new Key(
            "provider", Shapes.TEXT, "The stored object that holds its rows. Default: the object of the same name.");
    static final Key BASED_ON =
            new Key("based_on", Shapes.TEXT, "A shared dimension whose annotations it starts from.");
    private static final Key DESCRIPTION = new Key("description", Shapes.TEXT, "What it is for.");
    private static final Key TIME = new Key(
            "time", Shapes.TEXT, "The field that balances go by. Default: the time of a fact that provides it.");

    static final Shape.Fields SHARED_DIMENSION = Shapes.fields(
            "shared_dimension",
            PROVIDER,
            DESCRIPTION,
            BASED_ON,
            DimensionReader.HIERARCHIES,
            AnnotationReader.ANNOTATIONS,
            Templates.FOR_EACH);
    static final Shape.Fields MODEL = Shapes.fields(
            "semantic_model", PROVIDER, DESCRIPTION, TIME, AnnotationReader.ANNOTATIONS, Templates.FOR_EACH);

    private DefinitionReader() {}

    /** Its annotations are those of all its files, one file after another, and are not merged yet. */
    static Definition read(Value name, Value definition) {
        return new Definition(
                AnnotationReader.name(name),
                definition.find(PROVIDER).map(Value::object).orElse(null),
                definition.prose(DESCRIPTION),
                definition.find(BASED_ON).map(AnnotationReader::name).orElse(null),
                definition.column(TIME),
                DimensionReader.hierarchies(definition),
                definition.items(AnnotationReader.ANNOTATIONS).stream()
                        .map(AnnotationReader::read)
                        .toList());
    }
}

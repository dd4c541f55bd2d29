package org.starwright.model.read;

import java.util.List;
import org.starwright.model.shape.Key;
import org.starwright.model.shape.Shape;
import org.starwright.model.shape.Shapes;

/** The top level of a model file. A new section is declared beside its reader, and listed here. */
final class ModelKeys {
    static final List<Section> SECTIONS = List.of(
            TableReader.SECTION,
            ViewReader.SECTION,
            DictionaryReader.SECTION,
            EnumerationReader.SECTION,
            DimensionReader.SECTION,
            FactReader.SECTION);

    static final Key WAREHOUSE = new Key("warehouse", Shapes.TEXT, "The DuckDB file. Default: warehouse.duckdb.");
    static final Key TIMEZONE = new Key("timezone", Shapes.TEXT, "The zone of all timestamps. Default: UTC.");
    static final Key DESCRIPTION = Key.descriptive("description", Shapes.TEXT, "What the project is for.");
    static final Key VARIABLES =
            new Key("variables", Shapes.mapOf(Shapes.TEXT), "Values for ${name}, which --set can override.");

    /** What an environment may hold. */
    private static final Shape.Fields OVERLAY = Shapes.fields("environment")
            .with(SECTIONS.stream().map(Section::key).toList())
            .with(SemanticsReader.KEYS)
            .with(DatabasesReader.KEYS)
            .with(OperationsReader.KEYS)
            .with(RelationReader.RELATIONS, VARIABLES, WAREHOUSE, EngineReader.ENGINE, TIMEZONE, DESCRIPTION);

    static final Key ENVIRONMENTS =
            new Key("environments", Shapes.mapOf(OVERLAY), "Changes to the model, each applied by --env NAME.");
    static final Key INCLUDE = new Key("include", Shapes.TEXTS, "Paths or globs of further model files.");

    static final Shape.Fields FILE = Shapes.fields("model").with(OVERLAY.keys()).with(ENVIRONMENTS, INCLUDE);

    private ModelKeys() {}
}

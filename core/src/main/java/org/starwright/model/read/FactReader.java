package org.starwright.model.read;

import org.starwright.model.Fact;
import org.starwright.model.Header;
import org.starwright.model.Loading;
import org.starwright.model.shape.Key;
import org.starwright.model.shape.Shapes;
import org.starwright.model.shape.Value;

/** Reads {@code facts}. */
final class FactReader {
    private static final Key DIMENSION =
            new Key("dimension", Shapes.TEXT, "A dimension, calendar, clock or enumeration. Default: the link's name.");
    private static final Key BY = new Key("by", Shapes.TEXTS, "The fact's columns that hold the dimension's key.");
    private static final Key AT =
            new Key("at", Shapes.TEXT, "The time whose version is linked. Default: the fact's time.");
    private static final Key UNMATCHED = new Key(
            "unmatched",
            Shapes.choice(Fact.Unmatched.values()),
            "What a value that the dimension lacks leads to. Default: infer.");
    private static final Key LINKS = new Key(
            "links",
            Shapes.mapOf(Shapes.TEXTS.or(Shapes.fields("link", DIMENSION, BY, AT, UNMATCHED))),
            "Links to dimensions, each stored as NAME_key.");
    private static final Key TIME = new Key("time", Shapes.TEXT, "The column that says when the fact happened.");

    static final Section SECTION = new Section(
            "facts",
            "Fact tables, stored as fact_NAME.",
            Shapes.fields("fact")
                    .with(RowsReader.KEYS)
                    .with(LoadingReader.KEYS)
                    .with(TIME, LINKS, MeasureReader.MEASURES)
                    .with(Section.KEYS),
            "fact_",
            FactReader::read);

    private FactReader() {}

    private static Fact read(Header header, Value fact) {
        return new Fact(
                header,
                RowsReader.read(fact),
                LoadingReader.read(fact, Loading.Mode.MERGE),
                fact.column(TIME),
                fact.columnEntries(LINKS).stream().map(FactReader::link).toList(),
                fact.columnEntries(MeasureReader.MEASURES).stream()
                        .map(measure -> MeasureReader.read(measure, fact.has(TIME)))
                        .toList());
    }

    private static Fact.Link link(Value.Named entry) {
        Value link = entry.value();
        return new Fact.Link(
                entry.name().column(),
                link.find(DIMENSION).orElse(entry.name()).object(),
                (link.isMap() ? link.require(BY) : link).someColumns(),
                link.located(AT),
                link.choice(UNMATCHED, Fact.Unmatched.INFER));
    }
}

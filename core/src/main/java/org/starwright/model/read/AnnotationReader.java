package org.starwright.model.read;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.starwright.model.Annotation;
import org.starwright.model.Annotation.Action;
import org.starwright.model.Annotation.Option;
import org.starwright.model.Located;
import org.starwright.model.Measure;
import org.starwright.model.shape.Key;
import org.starwright.model.shape.Shape;
import org.starwright.model.shape.Shapes;
import org.starwright.model.shape.Value;
import org.starwright.sql.Sql;

/** Reads one annotation. What it must have is checked once all that amend it are merged. */
final class AnnotationReader {
    private static final int LONGEST_NAME = 200;
    private static final Key ACTION = new Key("action", Shapes.choice(Action.values()), "What the annotation makes.");
    private static final Map<Option, Key> KEYS = new EnumMap<>(Option.class);
    private static final Map<Option, List<Action>> TAKEN_BY = new EnumMap<>(Option.class);

    static {
        declare(
                Option.FIELD,
                Shapes.TEXT,
                "The provider's column.",
                Action.KEY,
                Action.ATTRIBUTE,
                Action.MEASURE,
                Action.LINK);
        declare(
                Option.NAME,
                Shapes.TEXT,
                "What analysts call it. Default: the field, or what a link links to.",
                Action.values());
        declare(Option.SHARED, Shapes.TEXT, "The shared dimension to link to.", Action.LINK);
        declare(
                Option.DIMENSION,
                Shapes.TEXT,
                "The dimension that holds a model's own attribute.",
                Action.ATTRIBUTE,
                Action.KEY);
        declare(Option.HIERARCHY, Shapes.TEXT, "The name of the hierarchy that it is a level of.", Action.ATTRIBUTE);
        declare(Option.PARENT, Shapes.TEXT, "The attribute above it.", Action.ATTRIBUTE);
        declare(Option.ORDINAL, Shapes.TEXT, "The field that sorts its values.", Action.ATTRIBUTE);
        declare(Option.UNIQUE, Shapes.FLAG, "Whether each value stands under one parent only.", Action.ATTRIBUTE);
        declare(
                Option.TIME,
                Shapes.choice(
                        "years", "half_years", "quarters", "months", "weeks", "days", "hours", "minutes", "seconds"),
                "The span of time that a value stands for.",
                Action.ATTRIBUTE);
        declare(
                Option.GEO,
                Shapes.choice(
                        "continent", "country", "territory", "state", "county", "city", "postal_code", "location"),
                "The kind of place that a value stands for.",
                Action.ATTRIBUTE);
        declare(Option.LATITUDE, Shapes.TEXT, "The field of a location's latitude.", Action.ATTRIBUTE);
        declare(Option.LONGITUDE, Shapes.TEXT, "The field of a location's longitude.", Action.ATTRIBUTE);
        declare(
                Option.AGGREGATE,
                Shapes.choice(Measure.Aggregate.values()),
                "How a measure adds up. Default: sum.",
                Action.MEASURE);
        declare(Option.WHERE, Shapes.TEXT, "A SQL condition that chooses the rows that count.", Action.MEASURE);
        declare(
                Option.OVER_TIME,
                Shapes.choice("last"),
                "Makes a balance: only a period's last date with data counts.",
                Action.MEASURE);
        declare(Option.FORMULA, Shapes.TEXT, "Arithmetic over other measures, once aggregated.", Action.CALCULATED);
        declare(
                Option.FORMAT,
                Shapes.TEXT,
                "A display format, such as #,##0.00.",
                Action.ATTRIBUTE,
                Action.MEASURE,
                Action.CALCULATED);
        declare(
                Option.HIDDEN,
                Shapes.FLAG,
                "Whether other tools leave it out of their lists.",
                Action.ATTRIBUTE,
                Action.MEASURE,
                Action.CALCULATED);
        declare(Option.DESCRIPTION, Shapes.TEXT, "What it means.", Action.values());
    }

    static final Key ANNOTATIONS = new Key(
            "annotations",
            Shapes.listOf(Shapes.fields("annotation", ACTION).with(List.copyOf(KEYS.values()))),
            "What the provider's fields mean, in any order.");

    private AnnotationReader() {}

    private static void declare(Option option, Shape shape, String description, Action... actions) {
        KEYS.put(option, new Key(option.word(), shape, description));
        TAKEN_BY.put(option, List.of(actions));
    }

    static Annotation read(Value annotation) {
        Action action = annotation.require(ACTION).choice(Action.values());
        Map<Option, Located> options = new EnumMap<>(Option.class);
        KEYS.forEach((option, key) -> annotation.find(key).ifPresent(value -> {
            List<Action> actions = Objects.requireNonNull(TAKEN_BY.get(option));
            if (actions.contains(action)) {
                options.put(option, option(option, key, value));
            } else if (!value.is("false")) {
                throw value.error(
                        key + " does not apply to the action " + action.word() + ".",
                        "Remove it. It is for: " + Sql.list(actions, Action::word) + ".");
            }
        }));
        return new Annotation(action, annotation.position(), options);
    }

    private static Located option(Option option, Key key, Value value) {
        if (key.shape() instanceof Shape.Choice choice) {
            return new Located(value.word(choice.words()), value.position());
        }
        return switch (option) {
            case FIELD, ORDINAL, LATITUDE, LONGITUDE -> value.column();
            case WHERE, FORMULA -> new Located(value.name(), value.position());
            case FORMAT, DESCRIPTION -> new Located(value.shown(), value.position());
            default -> name(value);
        };
    }

    /** A name for analysts, which may hold any printable character. */
    static Located name(Value value) {
        String name = value.name();
        if (name.length() > LONGEST_NAME || name.chars().anyMatch(Character::isISOControl)) {
            throw value.error(
                    "A name is one line of at most " + LONGEST_NAME + " characters.",
                    "Put the rest into 'description'.");
        }
        return new Located(name, value.position());
    }
}

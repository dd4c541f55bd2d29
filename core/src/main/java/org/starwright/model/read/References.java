package org.starwright.model.read;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Predicate;
import org.starwright.error.Hints;
import org.starwright.error.Position;
import org.starwright.error.StarwrightException;
import org.starwright.model.Calendar;
import org.starwright.model.Clock;
import org.starwright.model.ColumnSpec;
import org.starwright.model.Derivation;
import org.starwright.model.Dictionary;
import org.starwright.model.Dimension;
import org.starwright.model.Enumeration;
import org.starwright.model.Fact;
import org.starwright.model.Located;
import org.starwright.model.Model;
import org.starwright.model.ModelObject;
import org.starwright.model.Relation;
import org.starwright.model.Rows;
import org.starwright.model.Semantics;
import org.starwright.model.Source;

/** Checks that the objects which one object names exist, and are of a kind that fits. */
final class References {
    private final Map<String, ModelObject> objects;
    private final Semantics semantics;
    private final String owner;

    private References(Map<String, ModelObject> objects, Semantics semantics, String owner) {
        this.semantics = semantics;
        this.objects = objects;
        this.owner = owner;
    }

    static void check(Model model) {
        Map<String, ModelObject> objects = new LinkedHashMap<>();
        model.objects().forEach(object -> objects.put(object.name(), object));
        for (ModelObject object : model.objects()) {
            new References(objects, model.semantics(), object.name()).checkObject(object);
        }
        References relations = new References(objects, model.semantics(), RelationReader.RELATIONS.name());
        for (Relation relation : model.relations()) {
            relations.existing(relation.from(), relation.position());
            relations.existing(relation.to(), relation.position());
        }
    }

    private void checkObject(ModelObject object) {
        object.parts().forEach(this::checkRows);
        if (object instanceof Fact fact) {
            fact.links().forEach(link -> checkLink(fact, link));
        } else if (object instanceof Enumeration enumeration) {
            enumeration.of().forEach(column -> existing(column.object(), column.position()));
        } else if (object instanceof Calendar calendar) {
            calendar.holidayObjects().forEach(name -> existing(name.text(), name.position()));
            calendar.periods()
                    .forEach(period ->
                            existing(period.object().text(), period.object().position()));
        }
    }

    private void checkRows(Rows rows) {
        if (rows.source() instanceof Source.From from) {
            ModelObject origin = existing(from.object(), from.position());
            if (from.raw() && origin.parts().isEmpty()) {
                throw error(
                        from.position(),
                        "'" + origin.name() + "' has no source of its own, and so no raw stage.",
                        "Write 'from: " + origin.name() + "'.");
            }
        }
        for (ColumnSpec column : rows.columns()) {
            if (column.derivation() instanceof Derivation.Lookup lookup) {
                lookup.candidates()
                        .forEach(candidate -> existing(
                                candidate.target().object(), candidate.target().position()));
            } else if (column.derivation() instanceof Derivation.Translate translate) {
                fitting(translate.dictionary(), "dictionary", Dictionary.class::isInstance);
            }
        }
    }

    private void checkLink(Fact fact, Fact.Link link) {
        if (!objects.containsKey(link.dimension().text())
                && semantics.metastore().named()) {
            throw error(
                    link.dimension().position(),
                    "Neither the model nor another project in its metastore has a dimension named '"
                            + link.dimension().text() + "'.",
                    Hints.nearest(
                                    link.dimension().text(),
                                    objects.values().stream()
                                            .filter(References::isLinkable)
                                            .map(ModelObject::name)
                                            .toList())
                            + " Another project's is there once that project has run.");
        }
        ModelObject target =
                fitting(link.dimension(), "dimension, calendar, clock or enumeration", References::isLinkable);
        String subject = "The link '" + link.name().text() + "' ";
        int keyColumns = target instanceof Dimension dimension ? dimension.key().size() : 1;
        if (link.by().size() != keyColumns) {
            throw error(
                    link.name().position(),
                    subject + "names " + Located.texts(link.by()) + ", but the key of '" + target.name() + "' has "
                            + keyColumns + (keyColumns == 1 ? " column." : " columns."),
                    "Name one column for each of the key's, in the same order.");
        }
        if (target instanceof Dimension dimension
                && dimension.history().hasVersions()
                && fact.time() == null
                && link.at() == null) {
            throw error(
                    link.name().position(),
                    subject + "needs a time to choose a version, since '" + target.name() + "' has history.",
                    "Add 'time: COLUMN' to the fact, or 'at' to the link.");
        }
    }

    private static boolean isLinkable(ModelObject object) {
        return object instanceof Dimension
                || object instanceof Calendar
                || object instanceof Clock
                || object instanceof Enumeration;
    }

    private ModelObject existing(String name, Position position) {
        ModelObject object = objects.get(name);
        if (object == null) {
            throw error(
                    position, "The model has no object named '" + name + "'.", Hints.nearest(name, objects.keySet()));
        }
        if (semantics.isCopy(name)) {
            throw error(
                    position,
                    "'" + name + "' is another project's shared dimension, which only links and SQL can read.",
                    "Name it in a view, and use that.");
        }
        return object;
    }

    private ModelObject fitting(Located name, String kind, Predicate<ModelObject> fits) {
        ModelObject object = objects.get(name.text());
        if (object != null && fits.test(object)) {
            return object;
        }
        throw error(
                name.position(),
                object == null
                        ? "The model has no " + kind + " named '" + name.text() + "'."
                        : "'" + name.text() + "' (" + object.position() + ") is not a " + kind + ".",
                Hints.nearest(
                        name.text(),
                        objects.values().stream()
                                .filter(fits)
                                .map(ModelObject::name)
                                .toList()));
    }

    private StarwrightException error(Position position, String problem, String hint) {
        return StarwrightException.model(position, owner + ": " + problem, hint);
    }
}

package org.starwright.semantic;

import java.util.List;
import org.starwright.error.StarwrightException;
import org.starwright.model.Annotation;
import org.starwright.model.Definition;
import org.starwright.sql.Column;
import org.starwright.sql.Sql;

/**
 * A shared dimension, fitted to its provider.
 *
 * @param definition all that it says, with its defaults and its base filled in
 * @param keyIsStated false where the key is the provider's surrogate for want of an annotation
 */
public record SharedDimension(
        Definition definition, Provider provider, Column key, boolean keyIsStated, Attributes attributes) {
    public String name() {
        return definition.name().text();
    }

    static String subject(Definition definition) {
        return "The shared dimension " + definition.name().text();
    }

    static SharedDimension of(Definition definition, Provider provider) {
        String subject = subject(definition);
        for (Annotation other : Annotations.doing(
                definition.annotations(),
                Annotation.Action.MEASURE,
                Annotation.Action.CALCULATED,
                Annotation.Action.LINK)) {
            throw Annotations.error(
                    other,
                    subject,
                    "cannot apply: a shared dimension has only a key and attributes.",
                    "Move it to one of the 'models'.");
        }
        List<Annotation> keys = Annotations.doing(definition.annotations(), Annotation.Action.KEY);
        if (keys.size() > 1) {
            throw StarwrightException.model(
                    keys.get(1).position(),
                    "%s has %s keys: %s."
                            .formatted(
                                    subject,
                                    keys.size(),
                                    Sql.list(keys, key -> key.name() + " (" + key.position() + ")")),
                    "Keep exactly one annotation with 'action: key'.");
        }
        Column key = keys.isEmpty()
                ? provider.surrogate()
                        .orElseThrow(() -> StarwrightException.model(
                                definition.name().position(),
                                subject + " has no key.",
                                "Add { field: FIELD, action: key } for the field that tells its members apart."))
                : provider.column(Annotations.require(keys.get(0), Annotation.Option.FIELD, subject), subject);
        return new SharedDimension(
                definition,
                provider,
                key,
                !keys.isEmpty(),
                Attributes.of(
                        definition.name().text(),
                        Annotations.doing(definition.annotations(), Annotation.Action.ATTRIBUTE),
                        definition.hierarchies(),
                        provider,
                        subject));
    }
}

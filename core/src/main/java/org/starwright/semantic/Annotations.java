package org.starwright.semantic;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.starwright.error.StarwrightException;
import org.starwright.model.Annotation;
import org.starwright.model.Annotation.Action;
import org.starwright.model.Annotation.Option;
import org.starwright.model.Located;

/** The checks that all annotations share. A subject is such as {@code The model Sales}. */
final class Annotations {
    private Annotations() {}

    static List<Annotation> doing(List<Annotation> annotations, Action... actions) {
        List<Action> wanted = List.of(actions);
        return annotations.stream()
                .filter(annotation -> wanted.contains(annotation.action()))
                .toList();
    }

    static StarwrightException error(Annotation annotation, String subject, String problem, @Nullable String hint) {
        String kind = annotation.action() == Action.CALCULATED
                ? "calculated measure"
                : annotation.action().word();
        return StarwrightException.model(
                annotation.position(),
                "%s: the %s %s".formatted(subject, (kind + " " + annotation.name()).strip(), problem),
                hint);
    }

    static Located require(Annotation annotation, Option option, String subject) {
        return annotation
                .find(option)
                .orElseThrow(() -> error(annotation, subject, "has no '" + option.word() + "'.", "Add it."));
    }

    static void requireDistinctNames(List<Annotation> annotations, String subject) {
        Map<String, Annotation> byName = new HashMap<>();
        for (Annotation annotation : annotations) {
            Annotation namesake = byName.put(annotation.name().toLowerCase(Locale.ROOT), annotation);
            if (namesake != null) {
                throw error(
                        annotation,
                        subject,
                        "has the name of the %s at %s."
                                .formatted(namesake.action().word(), namesake.position()),
                        "Give one of them another 'name'. Case does not matter.");
            }
        }
    }

    /** The stated annotations over the default ones. A field that is given an attribute loses its default one. */
    static List<Annotation> overDefaults(List<Annotation> defaults, List<Annotation> stated) {
        if (stated.isEmpty()) {
            return defaults;
        }
        List<Annotation> attributes = doing(stated, Action.ATTRIBUTE);
        return Annotation.merge(
                defaults.stream()
                        .filter(given -> given.action() != Action.ATTRIBUTE
                                || attributes.stream()
                                        .anyMatch(own -> own.name().equalsIgnoreCase(given.name()))
                                || attributes.stream()
                                        .noneMatch(own -> given.name().equals(own.text(Option.FIELD))))
                        .toList(),
                stated);
    }
}

package org.starwright.model;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A shared dimension or a model, as it is written.
 *
 * @param provider the object that holds its rows; null where the name or {@code based_on} tells
 * @param time a model's column that balances go by
 * @param hierarchies a shared dimension's lists of fields, beside those that its attributes' parents make
 */
public record Definition(
        Located name,
        @Nullable Located provider,
        @Nullable String description,
        @Nullable Located basedOn,
        @Nullable Located time,
        List<Dimension.Hierarchy> hierarchies,
        List<Annotation> annotations) {

    /** One that says nothing but its annotations. */
    public static Definition of(Located name, List<Annotation> annotations) {
        return new Definition(name, null, null, null, null, List.of(), annotations);
    }

    public Definition with(List<Annotation> others) {
        return new Definition(name, provider, description, basedOn, time, hierarchies, others);
    }

    public boolean isNamed(String other) {
        return name.text().equalsIgnoreCase(other);
    }

    /** The object that it names as its provider, or else the one of its own name. */
    public String providerOrName() {
        return provider == null ? name.text().toLowerCase(Locale.ROOT) : provider.text();
    }
}

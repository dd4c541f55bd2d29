package org.starwright.model;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The semantic layer as the model declares it. The dimensions and facts that it does not mention belong to it too.
 *
 * @param bases the stored shared dimensions that {@code based_on} names, by name in lower case
 * @param copies the other projects' shared dimensions that are linked to, by the name of the object that copies each
 * @param injected what {@link #INJECTED_FILE} is to hold after a run; null if nothing new was injected
 */
public record Semantics(
        Metastore metastore,
        List<Definition> sharedDimensions,
        List<Definition> models,
        Map<String, StoredDimension> bases,
        Map<String, StoredDimension> copies,
        @Nullable Injected injected) {

    public static final String INJECTED_FILE = "injected.yaml";

    /** The tools that models can be published for. */
    public static final List<String> FORMATS = List.of("mondrian", "cube", "malloy");

    /** The annotations that came by injection. */
    public record Injected(List<Definition> sharedDimensions, List<Definition> models) {}

    public boolean isCopy(String object) {
        return copies.containsKey(object);
    }
}

package org.starwright.model.read;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.starwright.error.StarwrightException;
import org.starwright.model.Dictionary;
import org.starwright.model.Dimension;
import org.starwright.model.ModelObject;
import org.starwright.model.Table;

/** Collects objects, and sees that no two share a name or a stored table. */
final class Namespace {
    private final Map<String, ModelObject> byName = new LinkedHashMap<>();
    private final Map<String, ModelObject> byTable = new HashMap<>();

    void add(ModelObject object) {
        ModelObject namesake = byName.put(object.name(), object);
        if (namesake != null) {
            throw StarwrightException.model(
                    object.position(),
                    "The name '" + object.name() + "' is already used at " + namesake.position() + ".",
                    "Rename one of them. All kinds of objects share one namespace, and case does not matter.");
        }
        for (String table : tables(object)) {
            ModelObject owner = byTable.put(table.toLowerCase(Locale.ROOT), object);
            if (owner != null) {
                throw StarwrightException.model(
                        object.position(),
                        "'" + object.name() + "' would be stored as '" + table + "', a table that '" + owner.name()
                                + "' (" + owner.position() + ") already uses.",
                        "Rename one of them, or give it another 'stored_as'.");
            }
        }
    }

    List<ModelObject> objects() {
        return List.copyOf(byName.values());
    }

    private static List<String> tables(ModelObject object) {
        String own = object.header().table();
        if (object instanceof Dictionary dictionary && dictionary.translation() != null) {
            return List.of(own, own + "_translation");
        }
        boolean hasTree = (object instanceof Table table && table.tree() != null)
                || (object instanceof Dimension dimension && dimension.tree() != null);
        return hasTree ? List.of(own, object.name() + "_closure") : List.of(own);
    }
}

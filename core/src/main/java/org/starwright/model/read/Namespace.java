package org.starwright.model.read;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.starwright.error.StarwrightException;
import org.starwright.model.ModelObject;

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
        for (String table : object.tables().values()) {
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
}

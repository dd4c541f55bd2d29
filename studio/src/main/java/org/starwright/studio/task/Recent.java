package org.starwright.studio.task;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Remembers the last few things that pages refer to by an id. */
final class Recent<T> {
    private static final int MOST = 50;

    private final Map<String, T> byId = new LinkedHashMap<>(MOST, 1, true);

    synchronized String add(T thing) {
        if (byId.size() == MOST) {
            byId.remove(byId.keySet().iterator().next());
        }
        String id = UUID.randomUUID().toString();
        byId.put(id, thing);
        return id;
    }

    synchronized Optional<T> find(@Nullable String id) {
        return Optional.ofNullable(byId.get(id));
    }
}

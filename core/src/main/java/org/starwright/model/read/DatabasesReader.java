package org.starwright.model.read;

import java.nio.file.Path;
import java.util.List;
import org.starwright.model.Databases;
import org.starwright.model.shape.Key;
import org.starwright.model.shape.Value;

final class DatabasesReader {
    static final List<Key> KEYS = List.of();

    private DatabasesReader() {}

    static Databases read(Value root, Path project) {
        return new Databases();
    }
}

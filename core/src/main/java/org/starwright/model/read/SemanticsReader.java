package org.starwright.model.read;

import java.nio.file.Path;
import java.util.List;
import org.starwright.model.Semantics;
import org.starwright.model.shape.Key;
import org.starwright.model.shape.Value;

final class SemanticsReader {
    static final List<Key> KEYS = List.of();

    private SemanticsReader() {}

    static Semantics read(Value root, Path project) {
        return new Semantics();
    }
}

package org.starwright.model.read;

import java.nio.file.Path;
import java.util.List;
import org.starwright.model.Operations;
import org.starwright.model.shape.Key;
import org.starwright.model.shape.Value;

final class OperationsReader {
    static final List<Key> KEYS = List.of();

    private OperationsReader() {}

    static Operations read(Value root, Path project) {
        return new Operations();
    }
}

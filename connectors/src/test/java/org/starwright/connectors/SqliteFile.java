package org.starwright.connectors;

import java.nio.file.Path;

final class SqliteFile extends Server {
    @Override
    Place newPlace(Path folder) {
        return new Place("jdbc:sqlite:" + folder.resolve(newName() + ".sqlite"), "", "", "");
    }
}

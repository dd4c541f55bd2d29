package org.starwright.engine;

import java.nio.file.Path;
import java.time.ZoneId;
import org.starwright.engine.duckdb.DuckDb;

class DuckDbEngineTest extends EngineContract {
    @Override
    protected Engine open(Path folder, ZoneId zone) {
        return DuckDb.open(folder.resolve("warehouse.duckdb"), zone);
    }
}

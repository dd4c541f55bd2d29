package org.starwright.spark;

import java.nio.file.Path;
import java.time.ZoneId;
import org.starwright.engine.Engine;
import org.starwright.engine.EngineContract;

/** With no rows counting as few, every table and scratch table takes the path of a large one. */
class LargeRowsEngineTest extends EngineContract {
    @Override
    protected Engine open(Path folder, ZoneId zone) {
        return Engines.open(folder, zone, true, "");
    }
}

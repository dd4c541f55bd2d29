package org.starwright.spark;

import java.nio.file.Path;
import java.time.ZoneId;
import org.starwright.engine.Engine;
import org.starwright.engine.EngineContract;

class SmallRowsEngineTest extends EngineContract {
    @Override
    protected Engine open(Path folder, ZoneId zone) {
        return Engines.open(folder, zone, false, "");
    }
}

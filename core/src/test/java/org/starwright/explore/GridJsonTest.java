package org.starwright.explore;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.jr.ob.JSON;
import java.io.IOException;
import java.time.ZoneOffset;
import org.junit.jupiter.api.Test;
import org.starwright.engine.Engine;
import org.starwright.engine.duckdb.DuckDb;
import org.starwright.report.Grid;

class GridJsonTest {
    @Test
    void everyTypeComesBackAsItWent() throws IOException {
        try (Engine engine = DuckDb.inMemory(ZoneOffset.UTC)) {
            Grid grid = GridSink.query(engine, """
                    SELECT 'a"' || chr(10) || chr(0) || '😀', '', NULL, 1, 0.000000010, 170141183460469231731687303715884105727, 'nan'::DOUBLE,
                      0.1::DOUBLE, true, DATE '0001-01-01', DATE 'infinity', TIMESTAMP '2024-01-01', TIME '12:00:00.000001', [1, 2]
                    FROM range(2)""", 1);
            assertThat(GridJson.read(JSON.std.anyFrom(JSON.std.asString(GridJson.write(grid)))))
                    .isEqualTo(grid);
        }
    }
}

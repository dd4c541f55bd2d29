package org.starwright.api;

import java.util.List;
import org.starwright.engine.TableName;
import org.starwright.sql.Sql;
import org.starwright.state.PrivateSchema;

/** Where each unfinished job stands. It is noted before each step, so it also outlives a crash. */
final class JobProgress {
    private static final TableName TABLE = PrivateSchema.table("jobs");

    private final Warehouse warehouse;

    /**
     * The step that a job has reached.
     *
     * @param done the steps before it, to tell whether the job is still the same up to there
     */
    record Place(String job, int step, String done) {}

    JobProgress(Warehouse warehouse) {
        this.warehouse = warehouse;
    }

    List<Place> unfinished() {
        return warehouse.read(engine -> !engine.tables().contains(TABLE)
                ? List.<Place>of()
                : engine.query("SELECT job, step, done FROM " + TABLE + " ORDER BY job").stream()
                        .map(row -> new Place(row.text(0), (int) row.number(1), row.text(2)))
                        .toList());
    }

    void reach(Place place) {
        change(
                place.job(),
                "; INSERT INTO %s VALUES (%s, %s, %s)"
                        .formatted(TABLE, Sql.literal(place.job()), place.step(), Sql.literal(place.done())));
    }

    void finish(String job) {
        change(job, "");
    }

    private void change(String job, String insertion) {
        warehouse.write(engine -> {
            engine.begin();
            if (!PrivateSchema.exists(engine, engine.tables())) {
                PrivateSchema.create(engine);
            }
            engine.execute(
                    "CREATE TABLE IF NOT EXISTS %1$s (job STRING, step BIGINT, done STRING); DELETE FROM %1$s WHERE job = %2$s%3$s"
                            .formatted(TABLE, Sql.literal(job), insertion));
            engine.commit();
            return true;
        });
    }
}

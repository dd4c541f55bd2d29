package org.starwright.spark;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Callable;
import org.apache.commons.collections4.IteratorUtils;
import org.starwright.engine.DatabaseClients;
import org.starwright.engine.Drain;
import org.starwright.engine.Row;
import org.starwright.engine.Scratch;
import org.starwright.engine.Workers;
import org.starwright.spark.plan.Types;
import org.starwright.spark.tasks.Parcel;
import org.starwright.spark.tasks.SpillWriter;
import org.starwright.spark.tasks.WorkFolder;
import org.starwright.sql.Column;

/** The executors as a database's clients. A task's secrets travel inside its {@link Parcel}, which Spark never describes. */
record ConnectingExecutors(Sessions sessions, Calls calls, Runner runner, Relations relations, Scratches scratches)
        implements DatabaseClients {
    private record Spilling(WorkFolder folder, int fewRows) implements Inlet {
        @Override
        public Delivery take(List<Column> columns, Iterator<Row> rows) {
            try {
                return new Spilled(new SpillWriter(folder, Spills.schema(Types.attributes(columns)), fewRows)
                        .write(IteratorUtils.transformedIterator(rows, row -> Types.write(row, columns))));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    private record Spilled(List<SpillWriter.Spill> spills) implements Delivery {}

    @Override
    public boolean areWorth(long rows) {
        return rows > sessions.smallRows();
    }

    @Override
    public int shares(long bytes) {
        return sessions.shares(bytes, sessions.connections());
    }

    @Override
    public <T> List<T> run(List<Workers.Task<T>> tasks) {
        return connecting("-- connect to a database", () -> sessions.run(tasks, sessions.connections()));
    }

    @Override
    public <T> List<T> drain(String query, Drain<T> drain) {
        return connecting(
                "-- send " + query, () -> runner.drain(relations.readable(query), sessions.connections(), drain));
    }

    private <T> T connecting(String description, Callable<T> work) {
        return calls.call(description, () -> {
            ExecutorJars.addDatabaseDrivers(sessions.context());
            return work.call();
        });
    }

    @Override
    public Inlet inlet(int tasks) {
        return new Spilling(calls.guarded("-- inlet", runner::newFolder), runner.fewRowsOfEach(tasks));
    }

    @Override
    public Scratch table(String purpose, Inlet inlet, List<Column> columns, List<Delivery> deliveries) {
        List<SpillWriter.Spill> written = deliveries.stream()
                .flatMap(delivery -> ((Spilled) delivery).spills().stream())
                .toList();
        return calls.guarded(
                "-- upload " + purpose,
                () -> scratches.keep(
                        purpose, runner.hold(((Spilling) inlet).folder(), written, Types.attributes(columns), false)));
    }
}

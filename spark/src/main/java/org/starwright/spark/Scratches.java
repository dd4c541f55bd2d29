package org.starwright.spark;

import java.io.IOException;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.collections4.IteratorUtils;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.optimizer.InlineCTE;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Sort;
import org.apache.spark.sql.types.DataType;
import org.starwright.engine.Engine;
import org.starwright.engine.Row;
import org.starwright.engine.RowTask;
import org.starwright.engine.Scratch;
import org.starwright.spark.plan.Nodes;
import org.starwright.spark.plan.Scala;
import org.starwright.spark.plan.Types;
import org.starwright.spark.tasks.Parcel;
import org.starwright.sql.Column;
import scala.Option;

/** An engine's scratch tables, and the ways to fill them. */
final class Scratches {
    private final Runner runner;
    private final Relations relations;
    private final Spills spills;
    private final Map<Scratch, Held> held = new HashMap<>();

    Scratches(Runner runner, Relations relations, Spills spills) {
        this.runner = runner;
        this.relations = relations;
        this.spills = spills;
    }

    Scratch keep(String purpose, Held rows) {
        Scratch scratch = new Scratch(relations.add(purpose, rows::plan).toString(), rows.rows());
        held.put(scratch, rows);
        return scratch;
    }

    Scratch compute(String purpose, LogicalPlan plan, boolean numbered) {
        return keep(purpose, runner.hold(plan, numbered));
    }

    /** Names a plan that gives that many rows. A statement may read it twice, so its common tables are written out. */
    Scratch name(String purpose, LogicalPlan plan, long rows) {
        return keep(purpose, Held.unstored(new InlineCTE(true, false).apply(plan), rows));
    }

    Scratch upload(String purpose, List<Column> columns, Iterator<Row> rows) throws IOException {
        return keep(
                purpose,
                runner.hold(
                        Types.attributes(columns),
                        IteratorUtils.transformedIterator(rows, row -> Types.write(row, columns))));
    }

    /** What {@link Engine#transform} does, in that many partitions, or else in as many as the rows call for. */
    Scratch transform(LogicalPlan plan, Optional<Integer> partitions, List<Column> columns, RowTask task) {
        List<Attribute> given = Scala.list(plan.output());
        LogicalPlan sorted = new Sort(
                Scala.seq(given.stream().map(Nodes::ascending).toList()),
                false,
                new org.apache.spark.sql.catalyst.plans.logical.RepartitionByExpression(
                        Scala.seq(given.subList(0, 1)),
                        plan,
                        Option.<Object>apply(partitions.orElse(null)),
                        Option.empty()),
                Option.empty());
        List<DataType> types = Types.ofEach(plan);
        Parcel<RowTask> sent = new Parcel<>(task);
        Parcel<List<Column>> made = new Parcel<>(columns);
        return keep("made", runner.hold(sorted, Types.attributes(columns), false, (rows, writer) -> {
            List<Column> layout = made.open();
            try (Stream<Row> results =
                    sent.open().apply(IteratorUtils.transformedIterator(rows, row -> Types.read(row, types)))) {
                return writer.write(results.map(row -> Types.write(row, layout)).iterator());
            }
        }));
    }

    void release(Scratch scratch) {
        Held rows = held.remove(scratch);
        if (rows != null) {
            relations.remove(scratch.table());
            Optional.ofNullable(rows.folder()).ifPresent(spills::release);
        }
    }
}

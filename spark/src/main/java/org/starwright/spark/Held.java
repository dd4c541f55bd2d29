package org.starwright.spark;

import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Cluster;
import org.starwright.engine.Scratch;
import org.starwright.spark.plan.Nodes;
import org.starwright.spark.plan.Scala;
import org.starwright.spark.plan.Types;
import org.starwright.spark.tasks.WorkFolder;

/**
 * Rows that have been computed.
 *
 * @param folder where they are; null if they have no files of their own
 */
record Held(LogicalPlan plan, long rows, @Nullable WorkFolder folder, List<Cluster.Deposit> files) {
    static Held unstored(LogicalPlan plan, long rows) {
        return new Held(plan, rows, null, List.of());
    }

    /** Rows that the driver has. Numbered ones get {@link Scratch#ROW} first. */
    static Held onDriver(List<Attribute> given, List<InternalRow> rows, boolean numbered) {
        if (!numbered) {
            return unstored(Types.relation(Scala.seq(given), rows), rows.size());
        }
        List<Attribute> columns = new ArrayList<>(given);
        columns.add(0, Nodes.attribute(Scratch.ROW, DataTypes.LongType, false));
        List<InternalRow> counted = new ArrayList<>();
        for (InternalRow row : rows) {
            Object[] values = new Object[columns.size()];
            values[0] = counted.size() + 1L;
            for (int index = 1; index < values.length; index++) {
                values[index] = row.get(index - 1, columns.get(index).dataType());
            }
            counted.add(new GenericInternalRow(values));
        }
        return onDriver(columns, counted, false);
    }
}

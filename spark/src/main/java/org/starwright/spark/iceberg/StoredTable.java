package org.starwright.spark.iceberg;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.OverwriteFiles;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.SnapshotSummary;
import org.apache.iceberg.Table;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.spark.source.SparkTable;
import org.apache.iceberg.util.Tasks;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;
import org.jspecify.annotations.Nullable;
import org.starwright.spark.plan.Nodes;
import org.starwright.spark.plan.Types;
import org.starwright.spark.tasks.SpillWriter;
import org.starwright.sql.Column;
import scala.Option;

/**
 * One table as a transaction sees it. A small one is held on the driver, and is written once, at the commit. Spark writes
 * a large one, to the run's branch or, if it is new, to a staged table.
 */
public final class StoredTable {
    private static final int BRANCH_RETRIES = 20;

    private final List<Column> columns;
    private final Supplier<Table> opener;
    private final @Nullable Supplier<String> branches;
    private final int smallRows;
    private @Nullable Table table;
    private @Nullable List<InternalRow> rows;
    private String branch = SnapshotRef.MAIN_BRANCH;
    private boolean unsaved;

    /**
     * Takes a table that need not be open yet.
     *
     * @param branches gives the run's branch; null for a new table, which needs none
     */
    StoredTable(List<Column> columns, Supplier<Table> opener, @Nullable Supplier<String> branches, int smallRows) {
        this.columns = columns;
        this.opener = opener;
        this.branches = branches;
        this.smallRows = smallRows;
        if (branches == null) {
            rows = List.of();
            unsaved = true;
        }
    }

    public List<Column> columns() {
        return columns;
    }

    boolean isNew() {
        return branches == null;
    }

    boolean isChanged() {
        return unsaved || isNew() || !branch.equals(SnapshotRef.MAIN_BRANCH);
    }

    Table table() {
        if (table == null) {
            table = opener.get();
        }
        return table;
    }

    private long total(String property) {
        Snapshot snapshot = table().snapshot(branch);
        return snapshot == null ? 0 : Long.parseLong(snapshot.summary().getOrDefault(property, "" + Long.MAX_VALUE));
    }

    /** All rows, if they are few. */
    public Optional<List<InternalRow>> smallRows() {
        if (rows == null) {
            long count = total(SnapshotSummary.TOTAL_RECORDS_PROP);
            if (count == 0) {
                rows = List.of();
            } else if (count <= smallRows
                    && total(SnapshotSummary.TOTAL_FILE_SIZE_PROP) <= (long) smallRows * SpillWriter.BYTES_PER_ROW) {
                rows = Records.read(table(), table().snapshot(branch));
            }
        }
        return Optional.ofNullable(rows);
    }

    public LogicalPlan scan() {
        return smallRows().<LogicalPlan>map(all -> Types.relation(columns, all)).orElseGet(() -> {
            LogicalPlan files = relation();
            return Records.stored(columns).equals(columns) ? files : Nodes.shaped(files, columns);
        });
    }

    private DataSourceV2Relation relation() {
        SparkTable files =
                branch.equals(SnapshotRef.MAIN_BRANCH) ? new SparkTable(table()) : SparkTable.create(table(), branch);
        return DataSourceV2Relation.create(files, Option.empty(), Option.empty());
    }

    /** Gives a small table other rows. */
    public void replace(List<InternalRow> all) {
        rows = all;
        unsaved = true;
    }

    public void append(List<InternalRow> added) {
        if (added.isEmpty()) {
            return;
        }
        Optional<List<InternalRow>> held = smallRows().filter(all -> all.size() + added.size() <= smallRows);
        if (held.isPresent()) {
            replace(Stream.concat(held.get().stream(), added.stream()).toList());
        } else {
            save();
            writable();
            AppendFiles files = table().newAppend();
            Records.write(table(), added).forEach(files::appendFile);
            files.toBranch(branch).commit();
            rows = null;
        }
    }

    /** Lets Spark write to the table's relation, and returns by how many rows it has grown. */
    public long change(Consumer<DataSourceV2Relation> writer) {
        save();
        if (table().snapshot(writable()) == null) {
            table().newFastAppend().toBranch(branch).commit();
        }
        long before = total(SnapshotSummary.TOTAL_RECORDS_PROP);
        rows = null;
        writer.accept(relation());
        table().refresh();
        return total(SnapshotSummary.TOTAL_RECORDS_PROP) - before;
    }

    /** A commit could make the branch by itself, but would then count its totals from zero. */
    private String writable() {
        if (branches != null && branch.equals(SnapshotRef.MAIN_BRANCH)) {
            String name = branches.get();
            // Unlike its other commits, Iceberg cannot repeat this one when another run's comes between.
            Tasks.foreach(table())
                    .retry(BRANCH_RETRIES)
                    .exponentialBackoff(10, 500, 60_000, 2)
                    .onlyRetryOn(CommitFailedException.class)
                    .run(latest -> {
                        latest.refresh();
                        latest.manageSnapshots().createBranch(name).commit();
                    });
            branch = name;
        }
        return branch;
    }

    /** Writes the rows that only the driver has. */
    void save() {
        if (unsaved && rows != null) {
            writable();
            OverwriteFiles all = table().newOverwrite().overwriteByRowFilter(Expressions.alwaysTrue());
            Records.write(table(), rows).forEach(all::addFile);
            all.toBranch(branch).commit();
            unsaved = false;
        }
    }
}

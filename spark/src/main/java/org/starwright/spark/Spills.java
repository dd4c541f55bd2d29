package org.starwright.spark;

import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.starwright.engine.Cluster;
import org.starwright.engine.Scratch;
import org.starwright.spark.iceberg.Lake;
import org.starwright.spark.plan.Nodes;
import org.starwright.spark.tasks.WorkFolder;

/**
 * Large scratch tables, as Parquet files beside the warehouse. Unlike cached rows they outlive an executor, so no row is
 * ever computed again and given another number.
 */
final class Spills {
    private final Sessions sessions;
    private final Lake lake;
    private final Path root;
    private int count;

    Spills(Sessions sessions, Lake lake, Path root) {
        this.sessions = sessions;
        this.lake = lake;
        this.root = root;
    }

    WorkFolder newFolder() {
        return new WorkFolder(
                lake.onFiles(files -> files.makeQualified(new Path(root, "rows-" + ++count)))
                        .toUri(),
                sessions.executorsHadoop());
    }

    /** The files name their columns by place, and hold one that has no type as booleans. */
    static StructType schema(List<Attribute> columns) {
        StructType schema = new StructType();
        for (Attribute column : columns) {
            schema = schema.add(
                    "c" + schema.size(),
                    isUntyped(column)
                            ? DataTypes.BooleanType
                            : column.dataType().asNullable());
        }
        return schema;
    }

    private static boolean isUntyped(Attribute column) {
        return column.dataType().equals(DataTypes.NullType);
    }

    /** The rows that were written with these columns. Numbered ones have {@link Scratch#ROW} first. */
    LogicalPlan read(List<Cluster.Deposit> files, List<Attribute> columns, boolean numbered) {
        ParquetRows.Relation rows = ParquetRows.of(sessions, files, schema(columns));
        List<Alias> values = new ArrayList<>(numbered ? List.of(Nodes.alias(rows.number(), Scratch.ROW)) : List.of());
        for (int index = 0; index < columns.size(); index++) {
            Attribute column = columns.get(index);
            values.add(Nodes.alias(
                    isUntyped(column) ? Nodes.literal(null) : rows.columns().get(index), column.name()));
        }
        return rows.select(values);
    }

    /** Where executors find a file. Temporary files are the driver's own, so they are copied for a cluster. */
    URI shared(java.nio.file.Path file) {
        Path local = new Path(file.toAbsolutePath().toUri());
        String temporary = java.nio.file.Path.of(System.getProperty("java.io.tmpdir"), "starwright-")
                .toString();
        if (sessions.context().isLocal() || !file.toString().startsWith(temporary)) {
            return local.toUri();
        }
        Path copy = new Path(newFolder().path(), local.getName());
        return lake.onFiles(files -> {
            files.copyFromLocalFile(local, copy);
            return copy.toUri();
        });
    }

    void release(WorkFolder folder) {
        lake.delete(folder.path());
    }

    void releaseAll() {
        if (count > 0) {
            lake.delete(root);
        }
    }
}

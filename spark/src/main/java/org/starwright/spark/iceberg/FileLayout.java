package org.starwright.spark.iceberg;

import java.util.List;
import java.util.Map;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.catalog.Catalog;
import org.starwright.engine.TableName;
import org.starwright.sql.Column;
import org.starwright.sql.SqlType;

/**
 * How a table's rows lie in its files. They stay in the order in which they were loaded, and so in that of their surrogate
 * keys, by whose ranges the table is partitioned: a load then adds to the last partition alone, with no shuffle.
 */
final class FileLayout {
    private static final int KEYS_PER_PARTITION = 100_000_000;
    private static final long FILE_BYTES = 128 << 20;

    private static final Map<String, String> PROPERTIES = Map.of(
            TableProperties.WRITE_DISTRIBUTION_MODE,
            "none",
            TableProperties.DELETE_DISTRIBUTION_MODE,
            "none",
            TableProperties.UPDATE_DISTRIBUTION_MODE,
            "none",
            TableProperties.MERGE_DISTRIBUTION_MODE,
            "none",
            "write.spark.fanout.enabled",
            "true",
            TableProperties.WRITE_TARGET_FILE_SIZE_BYTES,
            Long.toString(FILE_BYTES),
            // A column's least and greatest values would outlive an erasure in the manifests.
            TableProperties.DEFAULT_WRITE_METRICS_MODE,
            "counts");

    private FileLayout() {}

    static Catalog.TableBuilder build(Lake lake, TableName name, List<Column> columns) {
        Schema schema = Records.schema(columns);
        Catalog.TableBuilder table = lake.build(name, schema).withProperties(PROPERTIES);
        columns.stream()
                .filter(FileLayout::isKey)
                .forEach(key ->
                        table.withProperty(TableProperties.METRICS_MODE_COLUMN_CONF_PREFIX + key.name(), "full"));
        Column first = columns.get(0);
        return isKey(first)
                ? table.withPartitionSpec(PartitionSpec.builderFor(schema)
                        .truncate(first.name(), KEYS_PER_PARTITION, "_range_of_" + first.name())
                        .build())
                : table;
    }

    private static boolean isKey(Column column) {
        return column.type().is(SqlType.Kind.INTEGER) && column.name().endsWith("_key");
    }
}

package org.starwright.model;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.starwright.error.Position;

/**
 * The model's {@code engine: { spark: ... }}.
 *
 * @param master null to leave it to {@code spark-submit}
 * @param catalogName the Iceberg catalog that Spark's own settings define; null if {@code catalog} defines one
 * @param namespace where the users' tables are, and the start of the other namespaces' names; null for the usual ones
 */
public record SparkSettings(
        @Nullable String master,
        @Nullable String catalogName,
        Map<String, String> catalog,
        @Nullable String namespace,
        Map<String, String> conf,
        Position position) {}

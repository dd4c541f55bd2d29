package org.starwright.report;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the audit tables say of one run.
 *
 * @param summary its row of {@code audit.runs}
 * @param objects its rows of {@code audit.run_objects}
 */
public record PastRun(Map<String, @Nullable Object> summary, Grid objects) {}

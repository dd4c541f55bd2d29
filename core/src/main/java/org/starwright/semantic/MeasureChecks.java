package org.starwright.semantic;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.starwright.engine.Engine;
import org.starwright.engine.EngineException;
import org.starwright.model.Annotation;
import org.starwright.model.Located;
import org.starwright.plan.UserSql;
import org.starwright.sql.Column;
import org.starwright.sql.ColumnNames;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;

/** Sees that a model's measures can be computed. */
public final class MeasureChecks {
    private MeasureChecks() {}

    /** What can be told before the columns have their types. */
    static void checkNames(SemanticModel model, UserSql sql) {
        String subject = SemanticModel.subject(model.definition());
        for (Metric.Aggregated metric : model.metrics().aggregated()) {
            Located condition =
                    metric.annotation().find(Annotation.Option.WHERE).orElse(null);
            for (Located column : sql.columns(condition, subject + ", measure " + metric.name())) {
                model.provider().column(new Located(ColumnNames.normalize(column.text()), column.position()), subject);
            }
        }
    }

    public static void check(SemanticModel model, Engine engine, UserSql sql) {
        checkNames(model, sql);
        String subject = SemanticModel.subject(model.definition());
        for (Metric metric : model.metrics().all()) {
            if (metric instanceof Metric.Aggregated aggregated && aggregated.isAdditive()) {
                Column column = Objects.requireNonNull(aggregated.column());
                if (!column.type().isNumber()
                        && !column.type().is(SqlType.Kind.UNTYPED)
                        && !column.type().is(SqlType.Kind.BOOLEAN)) {
                    throw Annotations.error(
                            metric.annotation(),
                            subject,
                            "cannot add up %s.%s, which is %s."
                                    .formatted(model.provider().name(), column.name(), column.type()),
                            "Declare the column as a number, or use count, count_distinct, min or max.");
                }
            }
        }
        List<Metric> free = model.metrics().all().stream()
                .filter(metric ->
                        metric.annotation().has(Annotation.Option.WHERE) || metric instanceof Metric.Calculated)
                .toList();
        String receipt = free.isEmpty()
                ? ""
                : Versions.digest(QuerySql.totals(model, free)
                        + Sql.list(
                                model.provider().fields().values(),
                                column -> column.type().sql()));
        Map<String, String> details = model.provider().state().details;
        if (free.isEmpty() || receipt.equals(details.get(subject + "'s measures"))) {
            return;
        }
        for (Metric metric : free) {
            try {
                engine.describe(QuerySql.totals(model, List.of(metric)));
            } catch (EngineException refusal) {
                throw Annotations.error(metric.annotation(), subject, "cannot be computed: " + refusal.reason(), null);
            }
        }
        details.put(subject + "'s measures", receipt);
    }
}

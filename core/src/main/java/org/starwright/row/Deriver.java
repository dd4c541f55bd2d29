package org.starwright.row;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.starwright.engine.Dialect;
import org.starwright.engine.SqlParser;
import org.starwright.error.StarwrightException;
import org.starwright.model.ColumnSpec;
import org.starwright.model.Derivation;
import org.starwright.model.Located;
import org.starwright.plan.Dataset;
import org.starwright.plan.Field;
import org.starwright.plan.UserSql;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;
import org.starwright.sql.Values;

/** Adds a dataset's computed columns to its working rows, with the checks that each brings. */
public final class Deriver {
    private static final SqlType OPEN_DECIMAL = SqlType.decimal(SqlType.MOST_DIGITS, 12);

    private final RunContext context;
    private final Batch batch;
    private final Neighbours neighbours;
    private final Dataset dataset;
    private final Work work;

    public Deriver(RunContext context, Batch batch, Neighbours neighbours) {
        this.context = context;
        this.batch = batch;
        this.neighbours = neighbours;
        this.dataset = batch.dataset();
        this.work = batch.work();
    }

    /** The column before its declared type and its default apply. */
    static String computed(Field field) {
        return "_computed_" + field.name();
    }

    static Work.Layer layer(Field field, Map<String, String> outputs, Collection<String> alsoReads, String joins) {
        Set<String> reads = new LinkedHashSet<>(field.workingReads());
        reads.addAll(alsoReads);
        return new Work.Layer(outputs, reads, joins, field.readsSource() ? field.name() : null);
    }

    /** The types of the columns that a field's SQL can name. */
    static Map<String, SqlType> readTypes(Field field, Work work) {
        Map<String, SqlType> types = new LinkedHashMap<>();
        field.reads().forEach(read -> types.put(read.text(), work.type(field.workingName(read.text()))));
        return types;
    }

    public void derive(Field field) {
        List<RowCheck> checks = new ArrayList<>();
        Derivation derivation = field.spec().derivation();
        if (derivation instanceof Derivation.Expression expression) {
            compute(field, expression.sql(), checks);
        } else if (derivation instanceof Derivation.Lookup lookup) {
            new Lookups(context, dataset, work, neighbours, field).add(lookup, checks);
        } else if (derivation instanceof Derivation.Translate translate) {
            new Translations(context, batch, neighbours, field, translate).add(checks);
        } else {
            String original = Field.original(field.name());
            work.add(computed(field), work.type(original), Sql.name(original), List.of(original));
        }
        finish(field, checks);
    }

    private void compute(Field field, Located expression, List<RowCheck> checks) {
        String subject = dataset.name() + (field.isInternal() ? ", " : ".") + field.label();
        SqlParser.Expression parsed = context.catalog().sql().parse(expression, subject);
        if (parsed.windowed() && !dataset.seesWholeSource()) {
            throw StarwrightException.model(
                    expression.position(),
                    subject + ": a window function would see only the rows that arrive together.",
                    "Compute it in a table with 'sql', or in an object with load: replace.");
        }
        Map<String, SqlType> columns = readTypes(field, work);
        Expressions.Typed typed =
                field.isInternal() && SqlType.BOOLEAN.equals(field.spec().type())
                        ? new Expressions.Typed(
                                Expressions.condition(context.engine(), expression, columns, subject), SqlType.BOOLEAN)
                        : Expressions.type(context.engine(), expression, columns, subject);
        boolean canFail = parsed.repeatable()
                && !parsed.windowed()
                && !UserSql.text(expression).equals(Sql.names(columns.keySet()));
        Dialect dialect = context.engine().dialect();
        work.add(
                layer(
                        field,
                        Map.of(computed(field), canFail ? dialect.attempt(typed.sql()) : typed.sql()),
                        List.of(),
                        ""),
                Map.of(computed(field), typed.type()));
        if (canFail) {
            String failed = "_failed_" + field.name();
            String test = "CASE WHEN %s IS NULL THEN %s IS NULL ELSE false END"
                    .formatted(Sql.name(computed(field)), dialect.attempt(typed.sql() + " IS NULL"));
            work.add(layer(field, Map.of(failed, test), List.of(computed(field)), ""), Map.of(failed, SqlType.BOOLEAN));
            checks.add(RowCheck.error(
                    Sql.name(failed),
                    List.of(failed),
                    field.label(),
                    field.workingReads(),
                    "makes \"" + expression.text() + "\" fail",
                    "Mend the value, or let the expression allow for it, as try_cast and nullif do.",
                    dataset.dependsOnOthers(field.name())));
        }
    }

    private void finish(Field field, List<RowCheck> checks) {
        ColumnSpec spec = field.spec();
        String computed = Sql.name(computed(field));
        SqlType from = work.type(computed(field));
        SqlType type = typeOf(spec, from);
        String value = computed;
        if (!type.equals(from)) {
            value = from.is(SqlType.Kind.UNTYPED) || (spec.format() == null && !spec.round())
                    ? context.convert(computed, from, type)
                    : context.conversions().convert(computed, from, type, spec.format(), spec.round());
            if (from.widest(type).filter(type::equals).isEmpty()) {
                checks.add(RowCheck.error(
                        "%s IS NOT NULL AND %s IS NULL".formatted(computed, value),
                        List.of(),
                        field.label(),
                        List.of(computed(field)),
                        "does not fit the type " + type,
                        field.isInternal()
                                ? "Mend the value, or declare its column's type and format."
                                : mendOfMisfit(from, type),
                        dataset.dependsOnOthers(field.name())));
            }
        }
        if (spec.defaultValue() != null) {
            value = "coalesce(%s, %s)".formatted(value, defaultOf(field, type));
        }
        Set<String> reads = new LinkedHashSet<>(List.of(computed(field)));
        Optional<Frozen> frozen = Frozen.of(context, batch, field, type);
        if (frozen.isPresent()) {
            value = "CASE WHEN %s THEN %s ELSE %s END"
                    .formatted(frozen.get().condition(), frozen.get().value(), value);
            reads.addAll(frozen.get().reads());
        }
        work.add(field.name(), type, value, reads);
        checks.forEach(
                check -> work.check(frozen.map(rows -> rows.exempt(check)).orElse(check)));
    }

    private static String mendOfMisfit(SqlType from, SqlType to) {
        if (from.is(SqlType.Kind.TEXT) && to.isMoment()) {
            return "Computed text is read as ISO spells dates, unless the column has a 'format'. round: true cuts off a time of day.";
        }
        return (from.is(SqlType.Kind.TEXT) && to.isNumber()
                        ? "Computed text must be a plain number, such as 1234.5: use replace to take out thousands separators and to make a decimal comma a point. "
                        : "")
                + "Declare a type that holds it, or round: true to permit rounding.";
    }

    private static SqlType typeOf(ColumnSpec spec, SqlType computed) {
        SqlType declared = spec.type();
        if (SqlType.ANY_DECIMAL.equals(declared)) {
            return computed.is(SqlType.Kind.DECIMAL)
                    ? computed
                    : computed.is(SqlType.Kind.INTEGER) ? SqlType.decimal(SqlType.MOST_DIGITS, 0) : OPEN_DECIMAL;
        }
        String fallback = spec.defaultValue();
        if (declared != null || fallback == null) {
            return declared == null ? computed : declared;
        }
        SqlType ofDefault = fallback.matches("-?(0|[1-9]\\d{0,17})")
                ? SqlType.INTEGER
                : fallback.matches("-?(0|[1-9]\\d{0,8})\\.\\d{1,9}")
                        ? SqlType.decimal(SqlType.FAST_DIGITS, new BigDecimal(fallback).scale())
                        : fallback.matches("true|false")
                                ? SqlType.BOOLEAN
                                : fallback.matches("\\d{4}-\\d\\d-\\d\\d") ? SqlType.DATE : SqlType.TEXT;
        return computed.is(SqlType.Kind.UNTYPED) || ofDefault.scale() > computed.scale()
                ? computed.widest(ofDefault).orElse(computed)
                : computed;
    }

    private String defaultOf(Field field, SqlType type) {
        String text = field.spec().defaultValue();
        Object value = context.engine()
                .row("SELECT %s FROM (SELECT %s AS typed) d"
                        .formatted(context.convert("typed", SqlType.TEXT, type), Sql.literal(text)))
                .get(0);
        if (value == null) {
            throw StarwrightException.model(
                    field.position(),
                    "%s.%s: the default '%s' does not fit the column's type, %s."
                            .formatted(dataset.name(), field.name(), text, type),
                    "Give a default of that type, or declare another 'type'.");
        }
        return Sql.cast(Sql.literal(Values.text(value)), type);
    }
}

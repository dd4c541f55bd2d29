package org.starwright.spark.plan;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.plans.logical.LocalRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.IntegralType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.TimeType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Row;
import org.starwright.sql.Column;
import org.starwright.sql.SqlType;
import scala.Option;
import scala.collection.immutable.Seq;

/** Carries types and values between Spark and Java. */
public final class Types {
    public static final SqlType INSTANT = SqlType.other("TIMESTAMP_LTZ");
    public static final DataType TIME = new TimeType(6);

    private static final Map<DataType, SqlType> PLAIN = Map.of(
            DataTypes.DoubleType, SqlType.DOUBLE,
            DataTypes.FloatType, SqlType.DOUBLE,
            DataTypes.BooleanType, SqlType.BOOLEAN,
            DataTypes.DateType, SqlType.DATE,
            DataTypes.TimestampNTZType, SqlType.TIMESTAMP,
            DataTypes.TimestampType, INSTANT,
            DataTypes.NullType, SqlType.UNTYPED);

    private Types() {}

    public static SqlType of(DataType type) {
        if (type instanceof DecimalType decimal) {
            return SqlType.decimal(decimal.precision(), decimal.scale());
        }
        if (type instanceof IntegralType) {
            return SqlType.INTEGER;
        }
        return type instanceof StringType
                ? SqlType.TEXT
                : type instanceof TimeType ? SqlType.TIME : PLAIN.getOrDefault(type, SqlType.other(type.sql()));
    }

    public static DataType of(SqlType type) {
        return switch (type.kind()) {
            case TEXT, UNTYPED -> DataTypes.StringType;
            case INTEGER -> DataTypes.LongType;
            case DECIMAL -> new DecimalType(type.size() == 0 ? SqlType.FAST_DIGITS : type.size(), type.scale());
            case DOUBLE -> DataTypes.DoubleType;
            case BOOLEAN -> DataTypes.BooleanType;
            case DATE -> DataTypes.DateType;
            case TIMESTAMP -> DataTypes.TimestampNTZType;
            case TIME -> TIME;
            case OTHER -> DataType.fromDDL(type.engineName());
        };
    }

    public static List<Column> columns(LogicalPlan plan) {
        return Scala.list(plan.output()).stream()
                .map(column -> new Column(column.name(), of(column.dataType())))
                .toList();
    }

    public static List<DataType> ofEach(LogicalPlan plan) {
        return Scala.list(plan.output()).stream().map(Attribute::dataType).toList();
    }

    public static List<Attribute> attributes(List<Column> columns) {
        return columns.stream()
                .map(column -> Nodes.attribute(column.name(), of(column.type()), true))
                .toList();
    }

    public static LocalRelation relation(List<Column> columns, List<InternalRow> rows) {
        return relation(Scala.seq(attributes(columns)), rows);
    }

    public static LocalRelation relation(Seq<Attribute> columns, List<InternalRow> rows) {
        return new LocalRelation(columns, Scala.seq(rows), false, Option.empty()).newInstance();
    }

    /** Reads a row of these types, of which none may be outside the model language. */
    public static Row read(InternalRow row, List<DataType> types) {
        List<@Nullable Object> values = new ArrayList<>(types.size());
        for (DataType type : types) {
            values.add(row.isNullAt(values.size()) ? null : read(row.get(values.size(), type), type));
        }
        return new Row(values);
    }

    private static Object read(Object value, DataType type) {
        return switch (of(type).kind()) {
            case INTEGER -> ((Number) value).longValue();
            case DECIMAL -> ((Decimal) value).toJavaBigDecimal();
            case DOUBLE -> ((Number) value).doubleValue();
            case BOOLEAN -> value;
            case DATE -> LocalDate.ofEpochDay((Integer) value);
            case TIMESTAMP -> DateTimeUtils.microsToLocalDateTime((Long) value);
            case TIME -> LocalTime.ofNanoOfDay((Long) value);
            case TEXT, UNTYPED, OTHER -> value.toString();
        };
    }

    public static InternalRow write(Row row, List<Column> columns) {
        Object[] values = new Object[columns.size()];
        for (int index = 0; index < values.length; index++) {
            Object value = row.get(index);
            if (value != null) {
                values[index] = write(value, columns.get(index).type());
            }
        }
        return new GenericInternalRow(values);
    }

    private static Object write(Object value, SqlType type) {
        return switch (type.kind()) {
            case INTEGER -> ((Number) value).longValue();
            case DECIMAL ->
                Decimal.apply(
                        ((BigDecimal) value).setScale(type.scale()),
                        ((DecimalType) of(type)).precision(),
                        type.scale());
            case DOUBLE -> ((Number) value).doubleValue();
            case BOOLEAN -> value;
            case DATE -> DateTimeUtils.localDateToDays((LocalDate) value);
            case TIMESTAMP -> DateTimeUtils.localDateTimeToMicros((LocalDateTime) value);
            case TIME -> ((LocalTime) value).toNanoOfDay();
            case TEXT, UNTYPED, OTHER -> UTF8String.fromString(value.toString());
        };
    }
}

package org.starwright.spark.plan;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.FunctionIdentifier;
import org.apache.spark.sql.catalyst.analysis.FunctionRegistry;
import org.apache.spark.sql.catalyst.analysis.UnresolvedAttribute;
import org.apache.spark.sql.catalyst.analysis.UnresolvedFunction;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.DateDiff;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.LessThan;
import org.apache.spark.sql.catalyst.expressions.Subtract;
import org.apache.spark.sql.catalyst.expressions.TryEval;
import org.apache.spark.sql.catalyst.parser.ParseException;
import org.apache.spark.sql.catalyst.parser.ParserInterface;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.TimeType;
import org.starwright.spark.tasks.Texts;
import org.starwright.spark.tasks.Times;
import org.starwright.sql.SqlType;
import scala.Option;

/** The functions that Spark lacks, or has with another meaning than DuckDB's. */
public final class Functions {
    private static final int DIGITS_OF_A_DOUBLE = 15;
    private static final String SPACES =
            "' \u00a0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f\u205f\u3000'";

    /** What stands for each function with that many arguments, which are called _1, _2 and so on. */
    private static final Map<String, String> MACROS = Map.ofEntries(
            Map.entry("trim/1", "btrim(_1, " + SPACES + ")"),
            Map.entry("trim/2", "btrim(_1, _2)"),
            Map.entry("ltrim/2", "ltrim(_2, _1)"),
            Map.entry("rtrim/2", "rtrim(_2, _1)"),
            Map.entry("starts_with/2", "startswith(_1, _2)"),
            Map.entry("ends_with/2", "endswith(_1, _2)"),
            Map.entry("strlen/1", "octet_length(_1)"),
            Map.entry("strpos/2", "instr(_1, _2)"),
            Map.entry("strip_accents/1", "_without_accents(_1)"),
            Map.entry("regexp_matches/2", "regexp_like(_1, _2)"),
            Map.entry("regexp_full_match/2", "_matches(_1, _2)"),
            Map.entry("regexp_extract/2", "regexp_extract(_1, _2, 0)"),
            Map.entry("regexp_replace/3", "_replace(_1, _2, _3, '')"),
            Map.entry("regexp_replace/4", "_replace(_1, _2, _3, _4)"),
            Map.entry("arg_max/2", "max_by(_1, _2)"),
            Map.entry("arg_min/2", "min_by(_1, _2)"),
            Map.entry("log/1", "log10(_1)"),
            Map.entry("trunc/1", "_1 - _1 % 1"),
            Map.entry("error/1", "raise_error(_1)"),
            Map.entry("dayofweek/1", "dayofweek(_1) - 1"),
            Map.entry("isodow/1", "weekday(_1) + 1"),
            Map.entry("week/1", "weekofyear(_1)"),
            Map.entry("dayname/1", "date_format(_1, 'EEEE')"),
            Map.entry("monthname/1", "date_format(_1, 'MMMM')"),
            Map.entry("date_trunc/2", "CAST(date_trunc(_1, _2) AS TIMESTAMP)"),
            Map.entry("_json/1", "regexp_extract(to_json(array(_plain(_1))), '(?s)^.(.*).$', 1)"));

    private final Map<String, Expression> macros = new ConcurrentHashMap<>();
    private final ParserInterface parser;

    Functions(ParserInterface parser) {
        this.parser = parser;
    }

    /** Gives a session the functions that need their arguments' types, and takes away those that call any Java method. */
    public static void register(FunctionRegistry registry) {
        Map<String, Function<List<Expression>, Expression>> functions = Map.ofEntries(
                Map.entry("try", arguments -> new TryEval(arguments.get(0))),
                Map.entry("isfinite", arguments -> isFinite(arguments.get(0))),
                Map.entry("epoch_us", arguments -> microseconds(arguments.get(0))),
                Map.entry("_minus", arguments -> minus(arguments.get(0), arguments.get(1))),
                Map.entry("_time", arguments -> time(arguments.get(0), (Cast) arguments.get(1))),
                Map.entry("_plain", arguments -> plain(arguments.get(0))),
                Map.entry(
                        "_matches",
                        arguments -> Nodes.invoke(Texts.class, "matches", DataTypes.BooleanType, arguments)),
                Map.entry(
                        "_replace", arguments -> Nodes.invoke(Texts.class, "replace", DataTypes.StringType, arguments)),
                Map.entry(
                        "_composed",
                        arguments -> Nodes.invoke(Texts.class, "composed", DataTypes.StringType, arguments)),
                Map.entry(
                        "_without_accents",
                        arguments -> Nodes.invoke(Texts.class, "withoutAccents", DataTypes.StringType, arguments)),
                Map.entry(
                        "_read_time",
                        arguments -> Nodes.invoke(Times.class, "read", DataTypes.TimestampNTZType, arguments)));
        functions.forEach((name, builder) -> registry.createOrReplaceTempFunction(
                name, arguments -> builder.apply(Scala.list(arguments)), "java_udf"));
        Stream.of("reflect", "try_reflect", "java_method")
                .forEach(name -> registry.dropFunction(new FunctionIdentifier(name)));
    }

    private static Expression isFinite(Expression value) {
        return value.dataType().equals(DataTypes.DoubleType)
                ? new LessThan(Nodes.call("abs", List.of(value)), Nodes.literal(Double.POSITIVE_INFINITY))
                : new EqualTo(value, value);
    }

    private static Expression microseconds(Expression value) {
        boolean isTime = value.dataType() instanceof TimeType;
        return Nodes.invoke(
                Times.class,
                "microseconds",
                DataTypes.LongType,
                List.of(isTime ? value : Nodes.cast(value, DataTypes.TimestampNTZType), Nodes.literal(isTime)));
    }

    /** The difference of two dates is a number of days. */
    private static Expression minus(Expression left, Expression right) {
        return left.dataType().equals(DataTypes.DateType) && right.dataType().equals(DataTypes.DateType)
                ? new DateDiff(left, right)
                : new Subtract(left, right);
    }

    /** Spark cannot cast a timestamp to its time of day. */
    private static Expression time(Expression value, Cast like) {
        return value.dataType().equals(DataTypes.TimestampNTZType)
                ? Nodes.invoke(Times.class, "timeOfDay", Types.TIME, List.of(value))
                : new Cast(value, like.dataType(), Option.empty(), like.evalMode());
    }

    /** The value in the type in which DuckDB writes it to JSON. */
    private static Expression plain(Expression value) {
        SqlType type = Types.of(value.dataType());
        return type.isMoment() || type.is(SqlType.Kind.TIME)
                ? Nodes.cast(value, DataTypes.StringType)
                : type.is(SqlType.Kind.DECIMAL) && type.size() <= DIGITS_OF_A_DOUBLE
                        ? Nodes.cast(value, DataTypes.DoubleType)
                        : value;
    }

    /** The call, as Spark must make it. */
    Expression translate(UnresolvedFunction call) {
        List<Expression> arguments = Scala.list(call.arguments());
        List<Expression> texts = arguments.stream()
                .map(value -> Nodes.cast(value, DataTypes.StringType))
                .toList();
        return switch (nameOf(call)) {
            case "avg", "mean" ->
                call.copy(
                        call.nameParts(),
                        Scala.seq(arguments.stream()
                                .map(value -> Nodes.cast(value, DataTypes.DoubleType))
                                .toList()),
                        call.isDistinct(),
                        call.filter(),
                        call.ignoreNulls(),
                        call.orderingWithinGroup(),
                        call.isInternal());
            case "concat" -> joined("", texts);
            // Wide enough that a sum of them cannot overflow.
            case "hash" -> Nodes.cast(Nodes.call("xxhash64", arguments), new DecimalType(27, 0));
            case "to_json" ->
                arguments.size() == 1
                                && arguments.get(0) instanceof UnresolvedFunction row
                                && nameOf(row).equals("row")
                        ? jsonArray(Scala.list(row.arguments()))
                        : call;
            default -> expand(nameOf(call), arguments).orElse(call);
        };
    }

    static String nameOf(UnresolvedFunction call) {
        return call.nameParts().mkString(".").toLowerCase(Locale.ROOT);
    }

    private static Expression joined(String separator, List<Expression> texts) {
        return Nodes.call(
                "concat_ws",
                Stream.concat(Stream.of(Nodes.literal(separator)), texts.stream())
                        .toList());
    }

    private Expression jsonArray(List<Expression> values) {
        List<Expression> items = values.stream()
                .map(value -> expand("_json", List.of(value)).orElseThrow())
                .toList();
        return joined("", List.of(Nodes.literal("["), joined(",", items), Nodes.literal("]")));
    }

    private Optional<Expression> expand(String name, List<Expression> arguments) {
        return Optional.ofNullable(MACROS.get(name + "/" + arguments.size()))
                .map(text -> macros.computeIfAbsent(text, this::parse))
                .map(macro -> macro.transformUp(Scala.rule(node -> node instanceof UnresolvedAttribute place
                        ? arguments.get(Integer.parseInt(place.name().substring(1)) - 1)
                        : node)));
    }

    private Expression parse(String macro) {
        try {
            return parser.parseExpression(macro);
        } catch (ParseException e) {
            throw new IllegalStateException(e);
        }
    }
}

package org.starwright.state;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.starwright.engine.TableName;
import org.starwright.model.ObjectKind;
import org.starwright.source.Conversions;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;

/** Reads an object's rows back, wherever each column's values are, as its structure stood when this was made. */
public final class StoredRows {
    /** The rank of the file that a stored row came from. */
    public static final String BATCH = "_batch";

    /** The object's load that read that file's content. */
    public static final String LOAD = "_load";

    /** The start of a state's detail that names the column whose value tells a kept input's usual one. */
    public static final String USUAL = "usual:";

    private final String object;
    private final Map<String, String> usual;
    private final States states;
    private final Conversions conversions;
    private final TableName table;
    private final TableName kept;
    private final ObjectKind kind;
    private final List<String> identity;
    private final List<StoredColumn> columns;
    private final List<StoredLink> links;

    public StoredRows(States states, Conversions conversions, ObjectState state) {
        this.object = state.name;
        this.usual = usualInputs(state);
        this.states = states;
        this.conversions = conversions;
        this.table = state.tableName();
        this.kept = state.keptTable();
        this.kind = state.kind;
        this.identity = List.copyOf(state.identity);
        this.columns = List.copyOf(state.columns);
        this.links = List.copyOf(state.links);
    }

    /** A value as the kept table holds it. The first file's rows keep nothing, so that a first load writes them once. */
    public static String keptForm(String column, String value) {
        return column.equals(BATCH) || column.equals(LOAD) ? "nullif(" + value + ", 1)" : value;
    }

    /** The columns that a link's values match in this dimension, calendar, clock or enumeration. */
    public static List<String> linkedColumns(ObjectState target) {
        return switch (target.kind) {
            case CALENDAR -> List.of("date");
            case CLOCK -> List.of("time");
            default -> target.key;
        };
    }

    public List<StoredColumn> columns() {
        return columns;
    }

    public List<StoredLink> links() {
        return links;
    }

    /** The column as users see it. */
    public Optional<StoredColumn> find(String name) {
        return named(name).min(Comparator.comparing(StoredColumn::place));
    }

    /** The column as the latest source row had it, which differs for a fixed column. */
    public Optional<StoredColumn> findObserved(String name) {
        return named(name).max(Comparator.comparing(StoredColumn::place));
    }

    private Stream<StoredColumn> named(String name) {
        return columns.stream()
                .filter(column -> column.name().equals(name) && column.role() != StoredColumn.Role.RETIRED);
    }

    /** The column that holds a source column's values, under whatever name, or that did until it left the model. */
    public Optional<StoredColumn> findInput(String name, String source) {
        return columns.stream()
                .filter(column -> column.role() == StoredColumn.Role.INPUT
                        && column.origin().equals(source))
                .max(Comparator.comparing((StoredColumn column) -> column.name().equals(name))
                        .thenComparing(StoredColumn::place))
                .or(() -> columns.stream()
                        .filter(column -> column.role() == StoredColumn.Role.RETIRED
                                && column.name().equals(name)
                                && column.origin().equals(source))
                        .findFirst());
    }

    /** These columns of the real rows: current versions, without the unknown and inferred members. */
    public String select(Collection<String> names) {
        return select(byName(names, this::find), isCurrent());
    }

    /** The same rows, as their latest source rows had them. */
    public String observed(Collection<String> names) {
        return select(byName(names, this::findObserved), isCurrent());
    }

    /** Every version of the real members. */
    public String versions(Collection<String> names) {
        return select(byName(names, this::find), isReal());
    }

    private static Map<String, StoredColumn> byName(
            Collection<String> names, Function<String, Optional<StoredColumn>> find) {
        Map<String, StoredColumn> chosen = new LinkedHashMap<>();
        names.forEach(name -> chosen.put(
                name, find.apply(name).orElseThrow(() -> new IllegalStateException("No stored column " + name))));
        return chosen;
    }

    /** A condition over the users' table, whose alias is {@code t}. */
    public String isCurrent() {
        return isReal()
                + (kind == ObjectKind.DIMENSION
                                && find("is_current")
                                        .filter(column -> !column.holdsData())
                                        .isPresent()
                        ? " AND t.is_current"
                        : "");
    }

    /** The same, for every version. */
    public String isReal() {
        return switch (kind) {
            case DIMENSION -> Sql.qualified("t", identity.get(0)) + " <> 0 AND NOT t.is_inferred";
            case CALENDAR, CLOCK, ENUMERATION -> Sql.qualified("t", identity.get(0)) + " <> 0";
            default -> "true";
        };
    }

    /** Stored columns under new names, in the rows of the users' table {@code t} for which the condition holds. */
    public String select(Map<String, StoredColumn> chosen, String condition) {
        return select(table.toString(), chosen, condition);
    }

    /** The same from a relation with some whole rows of the users' table. */
    public String select(String rows, Map<String, StoredColumn> chosen, String condition) {
        // A table without a key cannot be joined to its kept values, so its kept table holds whole rows.
        boolean whole = identity.isEmpty() && columns.stream().anyMatch(column -> column.in(StoredColumn.Place.KEPT));
        Set<String> joins = new LinkedHashSet<>();
        List<String> values = new ArrayList<>();
        chosen.forEach((name, column) -> {
            String value = Sql.qualified(column.in(StoredColumn.Place.TABLE) || whole ? "t" : "k", column.name());
            if (!column.in(StoredColumn.Place.TABLE) && !whole) {
                joins.add("LEFT JOIN %s k ON %s"
                        .formatted(
                                kept,
                                kind == ObjectKind.TRANSLATION
                                        ? Sql.same("t", "k", identity)
                                        : Sql.equal("t", "k", identity)));
            }
            if (column.in(StoredColumn.Place.KEPT) && usual.containsKey(column.name())) {
                joins.add(usualJoin(object, column.name(), Sql.qualified("t", usual.getOrDefault(column.name(), ""))));
                value = "coalesce(%s, %s.input)".formatted(value, Sql.name("_usual_" + column.name()));
            }
            if (column.in(StoredColumn.Place.LINK)) {
                value = "coalesce(%s, %s)".formatted(value, recovered(column, joins));
            }
            values.add(Sql.as(
                    column.name().equals(BATCH) || column.name().equals(LOAD) ? "coalesce(" + value + ", 1)" : value,
                    name));
        });
        return "SELECT %s FROM %s t %s WHERE %s"
                .formatted(
                        values.isEmpty() ? "1" : String.join(", ", values),
                        whole ? kept : rows,
                        String.join(" ", joins),
                        condition);
    }

    /** The link that holds a column of {@link StoredColumn.Place#LINK}. */
    public static StoredLink linkOf(String column, List<StoredLink> links) {
        return links.stream()
                .filter(link -> link.by().contains(column))
                .findFirst()
                .orElseThrow();
    }

    private String recovered(StoredColumn column, Set<String> joins) {
        StoredLink link = linkOf(column.name(), links);
        ObjectState target = states.get(link.dimension());
        String key = Sql.qualified("t", link.column());
        if (target.is(ObjectKind.CALENDAR) && column.type().is(SqlType.Kind.INTEGER)) {
            return "nullif(" + key + ", 0)";
        }
        String alias = "l" + links.indexOf(link);
        String held = linkedColumns(target).get(link.by().indexOf(column.name()));
        joins.add("LEFT JOIN %s %s ON %s = %s"
                .formatted(target.tableName(), alias, Sql.qualified(alias, target.identity.get(0)), key));
        return Retyping.exact(conversions, Sql.qualified(alias, held), target.type(held), column.type());
    }

    /** Each kept input that is left out where it is the usual one, with the column that tells it. */
    public static Map<String, String> usualInputs(ObjectState state) {
        return state.details.entrySet().stream()
                .filter(detail -> detail.getKey().startsWith(USUAL))
                .collect(Collectors.toMap(detail -> detail.getKey().substring(USUAL.length()), Map.Entry::getValue));
    }

    public static TableName usualTable(String object, String input) {
        return PrivateSchema.tableOf(object, USUAL + input);
    }

    public static String usualJoin(String object, String input, String result) {
        return "LEFT JOIN %1$s %2$s ON %2$s.result = %3$s"
                .formatted(usualTable(object, input), Sql.name("_usual_" + input), result);
    }

    /** A SELECT of a column in the current rows, which may leave out those that have none of these values in it. */
    public String observedAmong(String name, String values) {
        return !usual.containsKey(name)
                ? observed(List.of(name))
                : """
                SELECT %1$s FROM %2$s k SEMI JOIN %3$s v ON v.value = k.%1$s
                UNION ALL
                SELECT u.input FROM %4$s t
                JOIN (SELECT * FROM %5$s u SEMI JOIN %3$s v ON v.value = u.input) u ON u.result = %6$s
                ANTI JOIN (SELECT * FROM %2$s WHERE %1$s IS NOT NULL) k ON %7$s""".formatted(
                                Sql.name(name),
                                kept,
                                values,
                                table,
                                usualTable(object, name),
                                Sql.qualified("t", usual.getOrDefault(name, "")),
                                Sql.equal("t", "k", identity));
    }

    /** A SELECT of all values that a kept column has in current rows, and perhaps more, which needs no join. */
    public Optional<String> possibleValues(String name) {
        return findObserved(name)
                .filter(column -> column.in(StoredColumn.Place.KEPT))
                .map(column -> "SELECT %s FROM %s".formatted(Sql.name(name), kept)
                        + (usual.containsKey(name) ? " UNION ALL SELECT input FROM " + usualTable(object, name) : ""));
    }
}

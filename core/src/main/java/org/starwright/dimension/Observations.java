package org.starwright.dimension;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.starwright.engine.Scratch;
import org.starwright.engine.TableName;
import org.starwright.plan.Dataset;
import org.starwright.plan.Field;
import org.starwright.row.RunContext;
import org.starwright.row.Validity;
import org.starwright.source.Familiarity;
import org.starwright.source.Staged;
import org.starwright.sql.Column;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;
import org.starwright.state.ObjectState;
import org.starwright.state.PrivateSchema;
import org.starwright.state.StoredColumn;
import org.starwright.state.StoredRows;

/**
 * What a dimension has been told about its members: each row that differed from the one before, and each absence. A
 * member's latest observation is its current row with its kept values, so a member that never changes is stored once.
 * The earlier ones are in a private table.
 */
public final class Observations {
    /** The source had the member, with these values. */
    static final int PRESENT = 0;

    /** The source had a row that deletes the member. */
    static final int DELETED = 1;

    /** An extract lacked the member. */
    static final int ABSENT = 2;

    /** An extract had a row for the member that was rejected. */
    static final int UNKNOWN = 3;

    /** Places a new observation after the stored ones of its time. */
    static final long NEWEST = 1L << 40;

    /** The sequence of a latest observation that is kept with the earlier ones, since no current row has its values. */
    static final long LATEST = NEWEST - 1;

    /** What an observation has besides the member's values. */
    static final List<Column> FACTS = List.of(
            // The time that the source gave it.
            new Column(Field.TIME, SqlType.TIMESTAMP),
            // When it takes effect: later than its time if the source did not date the change.
            new Column("_at", SqlType.TIMESTAMP),
            // Its changed_at, where its time is its extract's.
            new Column(Field.CHANGED, SqlType.TIMESTAMP),
            new Column("_state", SqlType.INTEGER),
            new Column("_sequence", SqlType.INTEGER),
            new Column(StoredRows.LOAD, SqlType.INTEGER),
            // It says nothing of the columns that were added after this load.
            new Column("_known", SqlType.INTEGER),
            // It starts a version, by a column that has since left the model.
            new Column("_pinned", SqlType.BOOLEAN),
            // The digest of the cells that it came from.
            new Column(Staged.DIGEST, SqlType.INTEGER));

    /** Has a value in the observations that are current rows. */
    private static final String SHOWN = "_shown";

    private static final String DELETIONS_APART = "deletions_apart";

    private final RunContext context;
    private final ObjectState state;
    private final List<StoredColumn> data;
    private final boolean keptDeletedValues;

    Observations(RunContext context, ObjectState state) {
        this.context = context;
        this.state = state;
        this.data = state.columns.stream()
                .filter(column -> column.holdsData()
                        && state.column(column.name()).filter(column::equals).isPresent())
                .toList();
        this.keptDeletedValues = state.details.containsKey(DELETIONS_APART);
        if (keepsDeletedValues()) {
            state.details.put(DELETIONS_APART, "true");
        }
    }

    /**
     * Whether a deletion is kept with its own values. They show if its member turns out never to have been present, as
     * when the extracts that had the member are replaced, or if a mend finds that the row deletes nothing.
     */
    boolean keepsDeletedValues() {
        return (dataset().hasSnapshots() && dataset().has(Field.DELETED)) || Shape.mendsDeletions(dataset());
    }

    /** Whether that was so before this run. */
    boolean keptDeletedValues() {
        return keptDeletedValues;
    }

    /** Holds when the values of an observation in this state matter. */
    String hasValues(String stateColumn) {
        return stateColumn + (keepsDeletedValues() ? " IN (%s, %s)".formatted(PRESENT, DELETED) : " = " + PRESENT);
    }

    static TableName table(ObjectState state) {
        return PrivateSchema.tableOf(state.name, "observations");
    }

    /** A SELECT of stored columns, under new names, from every observation. */
    public static String selectAll(RunContext context, ObjectState state, Map<String, StoredColumn> chosen) {
        return selectAll(context, state, state.tableName().toString(), chosen, "true", "true");
    }

    /**
     * Selects some observations.
     *
     * @param condition is on the business key of {@code t}, so that it applies before the kept values are joined
     * @param ofPast a further one for those in the private table
     */
    private static String selectAll(
            RunContext context,
            ObjectState state,
            String versions,
            Map<String, StoredColumn> chosen,
            String condition,
            String ofPast) {
        StoredRows stored = context.stored(state);
        String isLatest = stored.isCurrent() + " AND " + condition;
        if (!context.journal().exists(table(state))) {
            return stored.select(versions, chosen, isLatest);
        }
        if (state.details.containsKey(DELETIONS_APART)) {
            isLatest += " AND NOT EXISTS (SELECT 1 FROM %s p WHERE p._sequence = %s AND %s)"
                    .formatted(table(state), LATEST, Sql.same("t", "p", state.key));
        }
        return "%s UNION ALL SELECT %s FROM %s t WHERE %s AND %s"
                .formatted(
                        stored.select(versions, chosen, isLatest),
                        Sql.list(
                                chosen.values(),
                                column -> column.holdsData() || !column.in(StoredColumn.Place.TABLE)
                                        ? Sql.name(column.name())
                                        : "NULL"),
                        table(state),
                        condition,
                        ofPast);
    }

    /** The members by their current keys. One that is present has the digest of its latest observation. */
    public static Familiarity.Stored digests(RunContext context, ObjectState state) {
        return new Familiarity.Stored(
                "(SELECT %s AS number, CASE WHEN _state = %s THEN _digest END AS digest FROM %s)"
                        .formatted(Sql.names(state.identity), PRESENT, state.keptTable()),
                context.engine().count(state.keptTable().toString()));
    }

    /**
     * Gives the members with a relation's current keys its {@code _digest}. That changes nothing that they hold, so there is
     * nothing to undo.
     */
    public static void setDigests(RunContext context, ObjectState state, String relation) {
        context.journal()
                .lastingWriter(state.name, state.keptTable())
                .requiring(state.identity)
                .update(state.identity, List.of(Staged.DIGEST), relation);
    }

    /** The member's values, its business key included. */
    List<String> data() {
        return data.stream().map(StoredColumn::name).toList();
    }

    List<String> inputs() {
        return data.stream()
                .filter(column -> column.role() == StoredColumn.Role.INPUT)
                .map(StoredColumn::name)
                .toList();
    }

    List<String> columns() {
        return Stream.concat(data().stream(), FACTS.stream().map(Column::name)).toList();
    }

    List<StoredColumn> layout() {
        return columns().stream()
                .map(column -> state.column(column).orElseThrow())
                .toList();
    }

    /** The columns that were added after the dimension's first load. */
    List<StoredColumn> lateColumns() {
        return data.stream().filter(column -> column.since() > 0).toList();
    }

    /** Holds when an observation says anything of the column. */
    String knows(String alias, String column) {
        long since = state.column(column).orElseThrow().since();
        return since == 0 ? "true" : alias + "._known >= " + since;
    }

    /** Holds when a row agrees with a stored observation in those of these columns that it knows. */
    String agree(String row, String stored, List<String> columns) {
        return "(%1$s._state = %2$s._state AND (NOT (%3$s) OR %4$s))"
                .formatted(
                        row,
                        stored,
                        hasValues(row + "._state"),
                        Sql.all(
                                columns,
                                column -> "(%s OR NOT %s)"
                                        .formatted(Sql.same(row, stored, List.of(column)), knows(stored, column))));
    }

    /** Holds when a row knows a column that a stored observation does not. */
    String knowsMore(String row, String stored) {
        return Sql.any(
                lateColumns(),
                column -> "(%s AND NOT %s)".formatted(knows(row, column.name()), knows(stored, column.name())));
    }

    /** The observation's columns from one alias, except for those given. */
    String select(String alias, Map<String, String> except) {
        return Sql.list(columns(), column -> Sql.as(except.getOrDefault(column, Sql.qualified(alias, column)), column));
    }

    String sameMember(String left, String right) {
        return dataset().requiredKey().isEmpty() ? Sql.same(left, right, state.key) : Sql.equal(left, right, state.key);
    }

    /** A relation of each member's latest observation, to be joined by {@link #sameMember}. */
    String latest() {
        // The unknown member equals no key. A test for it would make the engine misjudge the sides of its joins.
        StoredRows stored = context.stored(state);
        String current = "NOT t.is_inferred" + (dataset().hasVersions() ? " AND t.is_current" : "");
        return "(" + stored.select(chosen(), dataset().requiredKey().isEmpty() ? stored.isCurrent() : current) + ")";
    }

    /** A SELECT of the same for the members that are not deleted. */
    String latestOfLive() {
        StoredRows stored = context.stored(state);
        return stored.select(
                chosen(), stored.isCurrent() + (dataset().generates("is_deleted") ? " AND NOT t.is_deleted" : ""));
    }

    private Dataset dataset() {
        return context.catalog().dataset(state.name);
    }

    String all() {
        return "(" + selectAll(context, state, chosen()) + ")";
    }

    /** A relation of each member's latest observation, even if the member has no row or that shows other values. */
    String last() {
        return "(" + selectAll(context, state, state.tableName().toString(), chosen(), "true", "_sequence = " + LATEST)
                + ")";
    }

    List<String> key() {
        return state.key;
    }

    private Map<String, StoredColumn> chosen() {
        StoredRows stored = context.stored(state);
        Map<String, StoredColumn> chosen = new LinkedHashMap<>();
        columns()
                .forEach(
                        column -> chosen.put(column, stored.findObserved(column).orElseThrow()));
        return chosen;
    }

    /**
     * A SELECT of the stored versions of the members in a relation.
     *
     * @param versions the users' table, or rows from it that include those members'
     */
    String versionsOf(String members, String versions) {
        return "SELECT t.* FROM %s t SEMI JOIN %s m ON %s WHERE %s <> 0"
                .formatted(versions, members, sameMember("t", "m"), Sql.qualified("t", state.identity));
    }

    /** A SELECT of every observation of the members in a relation. */
    String of(String members) {
        return of(members, state.tableName().toString(), chosen());
    }

    /** The same, for {@link #latestAmong} to choose from. */
    String markedOf(String members, String versions) {
        Map<String, StoredColumn> marked = chosen();
        marked.put(SHOWN, state.column("is_inferred").orElseThrow());
        return of(members, versions, marked);
    }

    private String of(String members, String versions, Map<String, StoredColumn> chosen) {
        return selectAll(
                context,
                state,
                versions,
                chosen,
                "EXISTS (SELECT 1 FROM %s m WHERE %s)".formatted(members, sameMember("t", "m")),
                "true");
    }

    String latestAmong(Scratch marked) {
        return "(SELECT * FROM %s WHERE %s IS NOT NULL OR _sequence = %s)".formatted(marked, SHOWN, LATEST);
    }

    boolean isEmpty() {
        return context.engine().count(state.tableName().toString()) <= 1
                && (!context.journal().exists(table(state))
                        || context.engine().count(table(state).toString()) == 0);
    }

    /** A SELECT of some inputs of each version but the current one, if a column keeps its values in those. */
    public static Optional<String> ofPastVersions(ObjectState state, String column, List<String> inputs) {
        return !List.of(state.details.getOrDefault(DimensionStore.TRACKED, "").split(",", -1))
                        .contains(column)
                ? Optional.empty()
                : Optional.of(
                        "SELECT %s FROM (SELECT DISTINCT %s, %s FROM %s o JOIN %s t ON %s AND %s WHERE NOT t.is_current AND o._state = %s) p"
                                .formatted(
                                        Sql.names(inputs),
                                        Sql.qualified("t", state.identity),
                                        Sql.qualified("o", inputs),
                                        table(state),
                                        state.tableName(),
                                        Sql.equal("o", "t", state.key),
                                        Validity.holds("o._at", "t"),
                                        PRESENT));
    }

    /** A SELECT of one value of the observations before each member's latest, if the object has any. */
    public static Optional<String> earlier(RunContext context, ObjectState state, String column) {
        return Optional.of(table(state))
                .filter(context.journal()::exists)
                .map(table -> "SELECT %s FROM %s".formatted(Sql.name(column), table));
    }
}

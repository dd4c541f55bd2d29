package org.starwright.store;

import org.starwright.model.ObjectKind;
import org.starwright.row.RunContext;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;
import org.starwright.state.ObjectState;
import org.starwright.state.StoredColumn;
import org.starwright.state.TableWriter;

/** The row with key 0, to which facts without a member point. */
public final class UnknownMember {
    private UnknownMember() {}

    public static void write(RunContext context, ObjectState state) {
        String values = Sql.list(
                state.tableColumns(), column -> Sql.as(Sql.cast(value(state, column), column.type()), column.name()));
        TableWriter table = context.writer(state);
        table.delete(state.identity, "(SELECT " + Sql.as("0", state.identity.get(0)) + ")");
        table.insert(
                state.identity,
                state.tableColumns().stream().map(StoredColumn::name).toList(),
                "(SELECT " + values + ")");
    }

    private static String value(ObjectState state, StoredColumn column) {
        String name = column.name();
        if (state.identity.contains(name) || state.key.contains(name)) {
            return state.identity.contains(name) ? "0" : "NULL";
        }
        if (!column.holdsData() && Structure.ONE_VERSION.containsKey(name)) {
            return Structure.ONE_VERSION.getOrDefault(name, "NULL");
        }
        boolean flag = column.type().is(SqlType.Kind.BOOLEAN)
                && (!column.holdsData() || (state.is(ObjectKind.CALENDAR) && name.startsWith("is_")));
        return column.type().is(SqlType.Kind.TEXT) ? "'Unknown'" : flag ? "false" : "NULL";
    }
}

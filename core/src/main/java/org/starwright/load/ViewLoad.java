package org.starwright.load;

import java.util.List;
import org.starwright.model.View;
import org.starwright.plan.Step;
import org.starwright.row.RunContext;
import org.starwright.state.ObjectState;
import org.starwright.state.StoredColumn;
import org.starwright.state.Undo;

/** Defines a view: in the warehouse if all that it reads is stored, and else for the run alone. */
final class ViewLoad implements Member {
    private final Run run;
    private final RunContext context;
    private final View view;
    private final ObjectState state;
    private final Triggers triggers;

    ViewLoad(Run run, View view, ObjectState state) {
        this.run = run;
        this.context = run.context();
        this.view = view;
        this.state = state;
        this.triggers = new Triggers(run, view.name(), state, List.of());
    }

    @Override
    public boolean isStale() {
        return triggers.redefined()
                || (!state.table.isEmpty()
                        && (!context.journal().exists(state.tableName())
                                || context.catalog().wholeNeeds(view.name()).stream()
                                        .anyMatch(triggers::changed)));
    }

    @Override
    public boolean perform(Step step) {
        String sql = run.objects().redirected(view.sql().text(), view.sql().position(), view.name());
        List<StoredColumn> columns = run.objects().describe(sql, view.sql().position(), view.name()).stream()
                .map(column -> StoredColumn.of(
                        column.name(), column.type(), StoredColumn.Place.TABLE, StoredColumn.Role.DERIVED, ""))
                .toList();
        if (state.table.isEmpty()) {
            run.objects().defineUnstored(view.name(), sql);
        } else if (!sql.equals(state.details.put(Undo.VIEW_SQL, sql))
                || !columns.equals(state.columns)
                || !context.journal().exists(state.tableName())) {
            context.engine().execute("CREATE OR REPLACE VIEW %s AS %s".formatted(state.tableName(), sql));
            context.journal().viewChanged(state.name, state.tableName(), true);
            context.restructured("Define the view " + state.table + ".");
        }
        state.columns = columns;
        return true;
    }

    @Override
    public void finish(boolean loaded) {
        if (loaded) {
            triggers.settle();
        }
    }
}

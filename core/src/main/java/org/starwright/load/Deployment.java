package org.starwright.load;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.starwright.engine.TableName;
import org.starwright.error.StarwrightException;
import org.starwright.fact.Followers;
import org.starwright.model.Derivation;
import org.starwright.model.Enumeration;
import org.starwright.model.ObjectKind;
import org.starwright.plan.Catalog;
import org.starwright.plan.Dataset;
import org.starwright.plan.Field;
import org.starwright.reference.EnumerationStore;
import org.starwright.reference.UnmatchedValues;
import org.starwright.row.RunContext;
import org.starwright.sql.Sql;
import org.starwright.state.Journal;
import org.starwright.state.ObjectState;
import org.starwright.state.StoredColumn;
import org.starwright.state.Undo;
import org.starwright.store.Structure;
import org.starwright.tree.TreeStore;

/** Fits the warehouse's existing tables to the objects that the model now has: renames, rebuilds, keeps and prunes. */
final class Deployment {
    private static final String KEY_DEFINITION = "key";

    private final RunContext context;
    private final Catalog catalog;
    private final Journal journal;

    Deployment(RunContext context) {
        this.context = context;
        this.catalog = context.catalog();
        this.journal = context.journal();
    }

    /** Discards objects, so that they are built afresh. Returns them and the facts that must be linked to them again. */
    Set<String> rebuild(Collection<String> objects) {
        Set<String> affected = new LinkedHashSet<>();
        for (String object : objects) {
            String owner = catalog.model().object(object, null).name();
            affected.add(owner);
            for (ObjectState state : context.states().all().stream()
                    .filter(stored -> stored.name.equals(owner) || stored.name.startsWith(owner + "."))
                    .toList()) {
                new Followers(context, state)
                        .facts().stream()
                                .map(fact -> fact.name)
                                .filter(catalog.names()::contains)
                                .forEach(affected::add);
                discard(state);
            }
        }
        return affected;
    }

    private void discard(ObjectState state) {
        if (journal.exists(state.tableName())) {
            new Followers(context, state).detach();
        }
        if (state.is(ObjectKind.VIEW)) {
            dropView(state);
        } else if (!state.table.isEmpty()) {
            context.writer(state).drop();
        }
        dropClosure(state);
        journal.privateTables(state.name)
                .forEach(table -> journal.writer(state.name, table).drop());
        if (state.is(ObjectKind.DICTIONARY)) {
            new UnmatchedValues(context).clear(state.name);
        }
        if (!state.table.isEmpty()) {
            context.restructured("Drop " + state.table + ".");
        }
        context.states().forget(state.name);
    }

    void dropView(ObjectState view) {
        if (view.details.remove(Undo.VIEW_SQL) != null) {
            context.engine().execute("DROP VIEW IF EXISTS " + view.tableName());
            journal.viewChanged(view.name, view.tableName(), false);
        }
    }

    private void dropClosure(ObjectState state) {
        if (state.details.remove(TreeStore.CLOSURE) != null) {
            journal.writer(state.name, TreeStore.closureOf(state.name)).drop();
        }
    }

    /** Drops or reports the objects that have left the model. */
    void handleRemoved() {
        for (ObjectState state : context.states().all()) {
            boolean removed = !catalog.names().contains(state.name);
            boolean unstored =
                    !removed && !state.table.isEmpty() && !catalog.isStored(state.name) && !state.is(ObjectKind.VIEW);
            if (unstored) {
                // Its table lives on under a name that no object can have.
                context.states().rename(state, state.name + " (stored)");
                journal.privateTables(state.name.replace(" (stored)", ""))
                        .forEach(table -> journal.writer(state.name, table).drop());
            }
            if ((removed || unstored) && (context.settings().prune() || state.table.isEmpty())) {
                discard(state);
            } else if (removed || unstored) {
                context.warn("%s is no longer in the model. It keeps its data until you run with --prune."
                        .formatted(state.table));
            }
        }
    }

    /** Drops or reports what an object's table has that the model no longer asks for. */
    void handleRetired(String name) {
        ObjectState state = context.states().get(name);
        List<String> retired = new ArrayList<>(state.tableColumns().stream()
                .filter(column -> column.role() == StoredColumn.Role.RETIRED)
                .map(column -> state.table + "." + column.name())
                .toList());
        boolean strayClosure = state.details.containsKey(TreeStore.CLOSURE)
                && catalog.findDataset(name).map(Dataset::tree).isEmpty();
        if (context.settings().prune()) {
            if (!retired.isEmpty()) {
                new Structure(context, state)
                        .apply(
                                state.columns.stream()
                                        .filter(column -> column.role() != StoredColumn.Role.RETIRED)
                                        .toList(),
                                state.links);
            }
            if (strayClosure) {
                dropClosure(state);
            }
            return;
        }
        if (strayClosure) {
            retired.add(TreeStore.closureOf(name).name());
        }
        if (!retired.isEmpty()) {
            context.warn("No longer in the model: %s. The data stays until you run with --prune."
                    .formatted(String.join(", ", retired)));
        }
    }

    /** Returns an object's state, once it is sure that its table is its own and of the same kind and key. */
    ObjectState claim(String name) {
        ObjectState state = context.states().get(name);
        ObjectKind kind = catalog.kind(name);
        Optional<Dataset> dataset = catalog.findDataset(name);
        String key = dataset.map(Deployment::keyDefinition).orElse("");
        boolean isAnother = !state.is(ObjectKind.NONE)
                && (!state.is(kind) || !key.equals(state.details.getOrDefault(KEY_DEFINITION, key)));
        boolean isLost = !state.table.isEmpty() && !state.is(ObjectKind.VIEW) && !journal.exists(state.tableName());
        if (isAnother || isLost) {
            boolean losesNothing = !state.loaded()
                    || state.table.isEmpty()
                    || state.is(ObjectKind.VIEW)
                    || (state.is(ObjectKind.TABLE) && state.details.containsKey("replaced"));
            if (!losesNothing) {
                String problem = isLost
                        ? "its table %s is gone from the warehouse".formatted(state.table)
                        : !state.is(kind)
                                ? "it is stored as a %s, and is now a %s".formatted(state.kind, kind)
                                : "its key has changed from [%s] to [%s]"
                                        .formatted(state.details.get(KEY_DEFINITION), key);
                throw StarwrightException.model(
                        catalog.owner(name).position(),
                        name + ": " + problem + ".",
                        "To build it afresh from its source, run with --rebuild "
                                + catalog.owner(name).name() + ".");
            }
            discard(state);
            state = context.states().get(name);
        }
        state.kind = kind;
        state.details.put(KEY_DEFINITION, key);
        state.details.remove("replaced");
        if (dataset.filter(Dataset::isReplaced).isPresent()) {
            state.details.put("replaced", "true");
        }
        place(state, catalog.isStored(name) ? catalog.table(name) : "");
        if (dataset.isEmpty() && catalog.owner(name) instanceof Enumeration enumeration) {
            new EnumerationStore(context, enumeration).renameColumns();
        }
        if (dataset.map(Dataset::tree).isPresent() && !state.details.containsKey(TreeStore.CLOSURE)) {
            requireFree(name, TreeStore.closureOf(name));
        }
        return state;
    }

    /** The key's columns, and how each is computed. */
    private static String keyDefinition(Dataset dataset) {
        return Sql.list(new TreeSet<>(dataset.key()), column -> {
                    Field field = dataset.fields().get(column);
                    Derivation derivation = field == null ? null : field.spec().derivation();
                    return column
                            + (derivation instanceof Derivation.Expression expression
                                    ? " = " + expression.sql().text().replaceAll("\\s+", "")
                                    : derivation instanceof Derivation.Translate translate
                                            ? " from " + translate.dictionary().text()
                                            : "");
                })
                + (dataset.ignoresCase() ? ", ignoring case" : "");
    }

    private void place(ObjectState state, String table) {
        if (table.equalsIgnoreCase(state.table)) {
            return;
        }
        if (!table.isEmpty()) {
            requireFree(state.name, TableName.of(table));
        }
        if (state.is(ObjectKind.VIEW)) {
            dropView(state);
            state.definition = "";
        } else if (!state.table.isEmpty()) {
            journal.writer(state.name, TableName.of(table)).renameFrom(state.tableName());
            context.restructured("Rename %s to %s.".formatted(state.table, table));
        } else if (!state.columns.isEmpty()) {
            state.columns = List.of();
            state.files = List.of();
            state.definition = "";
        }
        state.table = table;
    }

    private void requireFree(String name, TableName table) {
        if (journal.exists(table)) {
            boolean ours =
                    context.states().all().stream().anyMatch(other -> other.table.equalsIgnoreCase(table.name()));
            throw StarwrightException.model(
                    catalog.owner(name).position(),
                    "%s would be stored as %s, and the warehouse has a table of that name %s."
                            .formatted(
                                    name, table.name(), ours ? "from another object" : "that Starwright did not make"),
                    "Choose another name with 'stored_as'"
                            + (ours ? ", or drop an object that has left the model with --prune." : "."));
        }
    }
}

package org.starwright.target;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.starwright.database.Session;
import org.starwright.engine.Engine;
import org.starwright.engine.EngineException;
import org.starwright.error.StarwrightException;
import org.starwright.load.RunHook;
import org.starwright.model.Model;
import org.starwright.model.Target;
import org.starwright.row.RunContext;
import org.starwright.sql.Column;
import org.starwright.sql.Sql;
import org.starwright.state.ObjectState;
import org.starwright.state.States;
import org.starwright.state.StoredColumn;

/** Brings each target up to date, in one transaction of its own. */
public final class TargetHook implements RunHook {
    /** Checks the names under {@code into}. A check or deploy also looks at the tables, if their database answers. */
    @Override
    public void verify(RunContext context, Set<String> loaded) {
        Model model = context.catalog().model();
        for (Target target : model.databases().targets().values()) {
            for (Target.Into into : target.into()) {
                if (loaded.contains(into.object())) {
                    verify(context, target, into, context.states().get(into.object()));
                }
            }
        }
    }

    private static void verify(RunContext context, Target target, Target.Into into, ObjectState state) {
        List<Column> columns =
                state.tableColumns().stream().map(StoredColumn::column).toList();
        if (state.table.isEmpty()) {
            throw StarwrightException.model(
                    into.position(),
                    "targets.%s.into: the view %s is not stored, since it reads something that is not."
                            .formatted(target.name(), into.object()),
                    "Make it a table with 'sql'.");
        }
        IntoShape.requireColumns(target, into, Column.names(columns));
        if (!context.settings().withRows()) {
            try (Session session =
                    Session.forReading(context.catalog().model(), target.connection(), subject(target))) {
                IntoShape.check(session, into, state, columns);
            } catch (StarwrightException failure) {
                if (failure.category() != StarwrightException.Category.SYSTEM) {
                    throw failure;
                }
                context.warn(into.table() + " was not checked. " + failure.problem());
            }
        }
    }

    static String subject(Target target) {
        return "The target " + target.name();
    }

    @Override
    public void catchUp(Model model, Engine engine, Consumer<String> notes) {
        if (model.databases().targets().isEmpty()) {
            return;
        }
        History history = new History(engine);
        List<String> failures = new ArrayList<>();
        for (Target target : model.databases().targets().values()) {
            try (Session session = EarlySessions.take(model, target)) {
                sync(model, target, session, engine, history, notes);
            } catch (StarwrightException failure) {
                failures.add(String.valueOf(failure.getMessage()));
            } catch (EngineException failure) {
                failures.add(subject(target) + " was not brought up to date: " + failure.reason());
            }
        }
        if (!failures.isEmpty()) {
            throw StarwrightException.system(model.databases().redact(String.join("\n", failures)), null, null);
        }
    }

    private static void sync(
            Model model, Target target, Session session, Engine engine, History history, Consumer<String> notes) {
        Map<String, StoredTable> stored = StoredTable.all(engine);
        List<IntoTable> existing = target.into().stream()
                .filter(into -> stored.containsKey(into.object()))
                .map(into -> new IntoTable(
                        session,
                        engine,
                        history,
                        target,
                        into,
                        States.of(engine).get(into.object())))
                .toList();
        existing.forEach(IntoTable::compare);
        Runnable fill = () -> {
            for (int i = existing.size() - 1; i >= 0; i--) {
                existing.get(i).remove();
            }
            existing.forEach(IntoTable::write);
        };
        if (target.tables().isEmpty() && !target.restorable()) {
            fill.run();
            session.commit();
        } else {
            List<TableCopy> changed = new Mirror(model, target, session, engine, history).write(fill);
            if (!changed.isEmpty()) {
                notes.accept("%s: %s rows written and %s removed, in %s."
                        .formatted(
                                subject(target),
                                changed.stream().mapToLong(TableCopy::sent).sum(),
                                changed.stream().mapToLong(TableCopy::removed).sum(),
                                Sql.list(changed, copy -> copy.entry().table)));
            }
        }
        existing.forEach(table -> table.settle(notes));
    }
}

package org.starwright.load;

import java.time.LocalDate;
import java.util.List;
import java.util.Objects;
import org.starwright.dimension.Members;
import org.starwright.engine.Scratch;
import org.starwright.fact.Provider;
import org.starwright.model.Calendar;
import org.starwright.model.Dimension;
import org.starwright.model.Enumeration;
import org.starwright.model.ModelObject;
import org.starwright.plan.Plan;
import org.starwright.reference.EnumerationStore;
import org.starwright.row.RunContext;
import org.starwright.sql.Sql;
import org.starwright.state.ObjectState;

/** Adds to a dimension, calendar or enumeration what a fact's link lacks. */
final class Provision implements Provider {
    private final Run run;
    private final RunContext context;

    Provision(Run run) {
        this.run = run;
        this.context = run.context();
    }

    @Override
    public long provide(ObjectState target, Scratch keys) {
        long added = add(target, keys);
        if (added > 0) {
            run.overtaken().byGrowthOf(target.name);
        }
        return added;
    }

    private long add(ObjectState target, Scratch keys) {
        ModelObject owner = context.catalog().owner(target.name);
        if (owner instanceof Enumeration enumeration) {
            String select = "SELECT %s AS value FROM %s".formatted(Sql.name(enumeration.value()), keys);
            return new EnumerationStore(context, enumeration)
                    .append(List.of(new EnumerationStore.Feed(select, target.type(enumeration.value()))));
        }
        if (owner instanceof Dimension) {
            return Members.infer(context, target, keys);
        }
        if (!(owner instanceof Calendar)) {
            return 0;
        }
        context.engine().row("SELECT min(date), max(date) FROM " + keys).values().stream()
                .filter(Objects::nonNull)
                .forEach(day -> run.objects().neededDays(target.name).add((LocalDate) day));
        long before = context.tally(target.name).inserted;
        new GroupLoad(
                        run,
                        new Plan.Group(
                                List.of(target.name),
                                run.groupOf(target.name).steps().stream()
                                        .filter(step -> step.object().equals(target.name))
                                        .toList()))
                .load(true);
        return context.tally(target.name).inserted - before;
    }
}

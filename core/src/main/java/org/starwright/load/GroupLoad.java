package org.starwright.load;

import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.starwright.engine.EngineException;
import org.starwright.model.Enumeration;
import org.starwright.model.ModelObject;
import org.starwright.model.View;
import org.starwright.plan.Dataset;
import org.starwright.plan.Plan;
import org.starwright.plan.Step;
import org.starwright.row.Batch;
import org.starwright.row.LookupTarget;
import org.starwright.row.Neighbours;
import org.starwright.row.RunContext;
import org.starwright.row.WorkingTarget;
import org.starwright.sql.SqlType;
import org.starwright.state.ObjectState;
import org.starwright.state.StoredColumn;

/** Loads objects that depend on each other, step by step, and lets each see the others as far as they have come. */
final class GroupLoad implements Neighbours {
    private final Run run;
    private final RunContext context;
    private final Plan.Group group;
    private final Map<String, Member> members = new LinkedHashMap<>();

    GroupLoad(Run run, Plan.Group group) {
        this.run = run;
        this.context = run.context();
        this.group = group;
    }

    List<String> names() {
        return group.members();
    }

    /**
     * Brings the group up to date.
     *
     * @param needed whether to go through the steps even if nothing has changed
     */
    void load(boolean needed) {
        names().forEach(name -> members.put(name, member(name)));
        // Each member notes why it is stale, so all are asked.
        boolean stale = members.values().stream().filter(Member::isStale).count() > 0
                || needed
                || !context.settings().withRows();
        if (stale && !performSteps()) {
            return;
        }
        members.values().forEach(member -> member.finish(stale));
    }

    private Member member(String name) {
        ObjectState state = new Deployment(context).claim(name);
        Optional<Dataset> dataset = context.catalog().findDataset(name);
        if (dataset.isPresent()) {
            return new DatasetLoad(run, this, dataset.get(), state);
        }
        if (context.catalog().isCopy(name)) {
            return new CopyLoad(run, state);
        }
        ModelObject owner = context.catalog().owner(name);
        return owner instanceof View view
                ? new ViewLoad(run, view, state)
                : new EnumerationLoad(run, this, (Enumeration) owner, state);
    }

    /** Returns false if the run ends here, with a preview. */
    private boolean performSteps() {
        names().forEach(run::blankRawStages);
        Set<String> stored = new HashSet<>();
        Iterator<Step> steps = group.steps().iterator();
        while (steps.hasNext()) {
            Step step = steps.next();
            if (stored.contains(step.object())) {
                continue;
            }
            if (step instanceof Step.Store
                    && run.previews(step.object())
                    && pending(step.object()).isPresent()) {
                run.show(pending(step.object()).orElseThrow());
                return false;
            }
            if (!perform(step)) {
                steps = group.steps().iterator();
            } else if (step instanceof Step.Store) {
                stored.add(step.object());
            }
        }
        return true;
    }

    private boolean perform(Step step) {
        run.announce(step);
        long start = System.nanoTime();
        try {
            return Objects.requireNonNull(members.get(step.object())).perform(step);
        } catch (EngineException failure) {
            throw Failures.explain(
                    failure, context.catalog().owner(step.object()).position(), step.object() + " could not be loaded");
        } finally {
            context.tally(step.object()).nanos += System.nanoTime() - start;
        }
    }

    /** A member's rows, if they have been read and are not stored yet. */
    Optional<Batch> pending(String name) {
        return members.get(name) instanceof DatasetLoad load ? load.pending() : Optional.empty();
    }

    @Override
    public LookupTarget target(String object) {
        return members.get(object) instanceof DatasetLoad load && !load.isStored()
                ? WorkingTarget.of(context, load.batch(), load.setAside())
                : run.objects().target(object);
    }

    @Override
    public Optional<SqlType> knownType(String object, String column) {
        return pending(object)
                .map(Batch::work)
                .filter(work -> work.has(column))
                .map(work -> work.type(column))
                .or(() -> context.states().get(object).column(column).map(StoredColumn::type));
    }

    @Override
    public String codes(String dictionary, String values) {
        return run.objects().matcher(dictionary).codes(values);
    }
}

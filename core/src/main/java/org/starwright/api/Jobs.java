package org.starwright.api;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Row;
import org.starwright.engine.RowSink;
import org.starwright.error.Hints;
import org.starwright.error.StarwrightException;
import org.starwright.load.Conditions;
import org.starwright.load.RunOptions;
import org.starwright.model.JobStep;
import org.starwright.model.Located;
import org.starwright.model.Model;
import org.starwright.report.JobListener;
import org.starwright.report.Publication;
import org.starwright.sql.Column;
import org.starwright.sql.Sql;

/** Takes the steps of a project's jobs, each of which commits by itself. */
public final class Jobs {
    private final Project project;
    private final Model model;
    private final JobProgress progress;

    /**
     * A step among all those of a job and the jobs within it.
     *
     * @param inner how many of the following steps lie within it
     */
    private record Entry(String job, int number, JobStep step, int inner) {
        String label() {
            return "%s, step %s (%s)".formatted(job, number, step.action().label());
        }
    }

    Jobs(Project project, Model model, Warehouse warehouse) {
        this.project = project;
        this.model = model;
        this.progress = new JobProgress(warehouse);
    }

    /** Takes all of a job's steps. Each {@code run} step gets the options, with its own objects. */
    public void run(String job, RunOptions options, JobListener listener) {
        perform(nameOf(job), 0, options, listener);
    }

    /**
     * Goes on from the step that failed. A job that did not fail starts from its first step.
     *
     * @param job null for the one job that is unfinished
     */
    public void resume(@Nullable String job, RunOptions options, JobListener listener) {
        List<JobProgress.Place> unfinished = progress.unfinished();
        if (job == null && unfinished.size() != 1) {
            throw StarwrightException.model(
                    null,
                    unfinished.isEmpty()
                            ? "--resume: no job is unfinished."
                            : "--resume: several jobs are unfinished: " + Sql.list(unfinished, JobProgress.Place::job)
                                    + ".",
                    "Name one with --job.");
        }
        String name = nameOf(job == null ? unfinished.get(0).job() : job);
        List<Entry> entries = entries(name);
        Optional<JobProgress.Place> place =
                unfinished.stream().filter(found -> found.job().equals(name)).findFirst();
        Optional<JobProgress.Place> valid = place.filter(
                found -> found.step() < entries.size() && found.equals(placeOf(name, entries, found.step())));
        listener.progress(valid.map(
                        found -> "Resuming at " + entries.get(found.step()).label() + ".")
                .orElse("The job %s %s, so it starts from its first step."
                        .formatted(name, place.isPresent() ? "has changed since it failed" : "has no failed step")));
        perform(name, valid.map(JobProgress.Place::step).orElse(0), options, listener);
    }

    private String nameOf(String job) {
        String name = job.toLowerCase(Locale.ROOT);
        Set<String> names = model.operations().jobs().keySet();
        if (!names.contains(name)) {
            throw StarwrightException.model(
                    null, "--job %1$s: 'jobs' has no job named '%1$s'.".formatted(job), Hints.nearest(job, names));
        }
        return name;
    }

    private List<Entry> entries(String job) {
        List<Entry> entries = new ArrayList<>();
        int number = 0;
        for (JobStep step : Objects.requireNonNull(model.operations().jobs().get(job))) {
            List<Entry> inner = step.action() instanceof JobStep.Nested nested ? entries(nested.job()) : List.of();
            entries.add(new Entry(job, ++number, step, inner.size()));
            entries.addAll(inner);
        }
        return entries;
    }

    private static JobProgress.Place placeOf(String job, List<Entry> entries, int step) {
        return new JobProgress.Place(job, step, Sql.list(entries.subList(0, step), Entry::label));
    }

    private void perform(String job, int first, RunOptions options, JobListener listener) {
        List<Entry> entries = entries(job);
        int next = first;
        while (next < entries.size()) {
            Entry entry = entries.get(next);
            try {
                progress.reach(placeOf(job, entries, next));
                if (isDue(entry)) {
                    listener.progress("Job " + entry.label());
                    take(entry.step().action(), options, listener);
                } else {
                    listener.progress("Job " + entry.label() + " is skipped, since its 'if' is not true.");
                    next += entry.inner();
                }
            } catch (RuntimeException failure) {
                listener.progress(
                        "Job %s, at %s, failed. The steps before it stay done, and 'run --job %s --resume' goes on from it."
                                .formatted(entry.label(), entry.step().position(), job));
                throw failure;
            }
            next++;
        }
        progress.finish(job);
        listener.progress("The job " + job + " is done.");
    }

    private void take(JobStep.Action action, RunOptions options, JobListener listener) {
        if (action instanceof JobStep.Load load) {
            listener.ran(project.run(options.only(load.objects().toArray(String[]::new)), listener));
        } else if (action instanceof JobStep.Publish publish) {
            publish(publish, listener);
        }
    }

    private void publish(JobStep.Publish step, JobListener listener) {
        Publication publication = project.semanticLayer().publish(step.model(), step.format(), step.folder(), null);
        publication.files().forEach(file -> listener.progress("Wrote " + file + "."));
        publication.warnings().forEach(listener::warning);
    }

    private boolean isDue(Entry entry) {
        Located condition = entry.step().condition();
        if (condition == null) {
            return true;
        }
        String subject = "'if' of the job " + entry.label();
        List<Column> columns = new ArrayList<>();
        List<Row> rows = new ArrayList<>();
        try {
            project.sql(
                    "SELECT * FROM " + Sql.enclosed(Conditions.query(condition.text(), "")) + " c LIMIT 2",
                    new RowSink() {
                        @Override
                        public void start(List<Column> found) {
                            columns.addAll(found);
                        }

                        @Override
                        public void accept(Row row) {
                            rows.add(row);
                        }
                    });
        } catch (StarwrightException failure) {
            throw failure.category() == StarwrightException.Category.SYSTEM
                    ? failure
                    : StarwrightException.model(
                            condition.position(), subject + ": " + failure.problem(), failure.hint());
        }
        Conditions.requireTruthValue(columns, condition, subject);
        if (rows.size() > 1) {
            throw StarwrightException.model(
                    condition.position(), subject + " gives more than one row.", "Sum them up, as count(*) > 0 does.");
        }
        return !rows.isEmpty() && rows.get(0).isTrue(0);
    }
}

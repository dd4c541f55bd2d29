package org.starwright.api;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.starwright.error.Hints;
import org.starwright.error.MissingException;
import org.starwright.error.StarwrightException;
import org.starwright.load.RunOptions;
import org.starwright.report.UndoReport;
import org.starwright.sql.Values;

/** Starts a project's long calls in the background, one at a time, and remembers the last ones. */
public final class Activities implements AutoCloseable {
    private static final int REMEMBERED = 100;

    private final Supplier<Project> opener;
    private final Deque<Activity> newestFirst = new ArrayDeque<>();
    private long lastId;

    /** The opener reads the model anew for each activity. */
    public Activities(Supplier<Project> opener) {
        this.opener = opener;
    }

    /** Starts {@code run}, {@code plan}, {@code deploy}, {@code undo} or {@code job}, which alone has a name. */
    public Activity start(String action, @Nullable String job, RunOptions options) {
        if (action.equals("job") == (job == null)) {
            throw StarwrightException.model(null, "The action 'job', and no other, takes a job's name.", null);
        }
        if (job != null) {
            if (!options.objects().isEmpty() || !options.rebuild().isEmpty()) {
                throw StarwrightException.model(
                        null, "A job takes no objects, and rebuilds none.", "Its steps name them.");
            }
            return job(job, options);
        }
        return switch (action) {
            case "run" -> run(options);
            case "plan" -> plan(options);
            case "deploy" -> deploy(options);
            case "undo" -> undo();
            default ->
                throw StarwrightException.model(
                        null,
                        "There is no action '" + action + "'.",
                        Hints.nearest(action, List.of("run", "plan", "deploy", "undo", "job")));
        };
    }

    public Activity run(RunOptions options) {
        return start("Run", (project, listener) -> listener.ran(project.run(options, listener)));
    }

    /** A plan keeps nothing, so it gives way to a run in another process. */
    public Activity plan(RunOptions options) {
        return begin(
                "Plan",
                opener.get(),
                options,
                (project, listener) -> Courtesy.extend(() -> listener.ran(project.plan(options, listener))));
    }

    public Activity deploy(RunOptions options) {
        return start("Deploy", (project, listener) -> listener.ran(project.deploy(options, listener)));
    }

    public Activity job(String name, RunOptions options) {
        return start("Job " + name, (project, listener) -> project.jobs().run(name, options, listener));
    }

    public Activity undo() {
        return start("Undo", (project, listener) -> {
            UndoReport report = project.undo();
            listener.progress("Took back run %s of %s.".formatted(report.run(), Values.text(report.asOf())));
            listener.progress("Earlier runs that can still be taken back: " + report.remaining() + ".");
        });
    }

    /** Throws {@link BusyException} while another is running, and fails at once on a wrong model. */
    public Activity start(String title, Activity.Work work) {
        return begin(title, opener.get(), null, work);
    }

    private synchronized Activity begin(
            String title, Project project, @Nullable RunOptions planned, Activity.Work work) {
        running().ifPresent(other -> {
            throw new BusyException("'" + other.title() + "' is still under way. Wait for it, or cancel it.", true);
        });
        Activity activity = new Activity(++lastId, title, project, planned);
        newestFirst.addFirst(activity);
        if (newestFirst.size() > REMEMBERED) {
            newestFirst.removeLast();
        }
        new Thread(() -> activity.perform(work), "starwright-activity").start();
        return activity;
    }

    public synchronized Optional<Activity> running() {
        return Optional.ofNullable(newestFirst.peekFirst()).filter(Activity::isRunning);
    }

    /** The newest first. */
    public synchronized List<Activity> all() {
        return List.copyOf(newestFirst);
    }

    public Optional<Activity> find(long id) {
        return all().stream().filter(activity -> activity.id() == id).findFirst();
    }

    public Activity get(long id) {
        return find(id).orElseThrow(() -> new MissingException(
                "There is no activity " + id + ".",
                "The last 100 that were started since the studio was are remembered."));
    }

    /** Cancels what is running, and waits for it to roll back. */
    @Override
    public void close() {
        running().ifPresent(activity -> {
            activity.cancel();
            activity.await();
        });
    }
}

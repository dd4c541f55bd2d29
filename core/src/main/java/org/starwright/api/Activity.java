package org.starwright.api;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;
import org.starwright.error.StarwrightException;
import org.starwright.load.RunOptions;
import org.starwright.report.JobListener;
import org.starwright.report.RunReport;

/** A run, plan or other long call that goes on in the background. Any thread may follow or cancel it. */
public final class Activity {
    private static final Duration CANCEL_INTERVAL = Duration.ofMillis(50);

    /** How far it has come. */
    public enum State {
        RUNNING,
        SUCCEEDED,
        FAILED,
        CANCELLED
    }

    /** The step that is being taken, after {@code done} of {@code total}. */
    public record Step(String object, String action, int done, int total) {}

    /** What an activity does. It tells its results to the listener. */
    public interface Work {
        void perform(Project project, JobListener listener);
    }

    private final long id;
    private final String title;
    private final Project project;
    private final @Nullable RunOptions planned;
    private final List<String> messages = new CopyOnWriteArrayList<>();
    private final List<RunReport> reports = new CopyOnWriteArrayList<>();
    private final CompletableFuture<State> outcome = new CompletableFuture<>();
    private volatile @Nullable Step step;
    private volatile @Nullable StarwrightException failure;
    private volatile boolean cancelled;

    Activity(long id, String title, Project project, @Nullable RunOptions planned) {
        this.planned = planned;
        this.id = id;
        this.title = title;
        this.project = project;
    }

    public long id() {
        return id;
    }

    public String title() {
        return title;
    }

    /** For a plan, the options with which a run would do the same. */
    public @Nullable RunOptions planned() {
        return planned;
    }

    public State state() {
        return outcome.getNow(State.RUNNING);
    }

    public boolean isRunning() {
        return !outcome.isDone();
    }

    public @Nullable Step step() {
        return step;
    }

    public List<String> messages() {
        return List.copyOf(messages);
    }

    /** One for a run or a plan, and one for each {@code run} step of a job. */
    public List<RunReport> reports() {
        return List.copyOf(reports);
    }

    public @Nullable StarwrightException failure() {
        return failure;
    }

    /** Stops it soon, unless it finishes first. A run that is stopped changes nothing. */
    public void cancel() {
        cancelled = true;
    }

    /** Waits for its end. */
    public State await() {
        return outcome.join();
    }

    void perform(Work work) {
        State reached = State.FAILED;
        // Once is not enough, since the work may not have reached the engine yet.
        Repetition canceller = Repetition.every(CANCEL_INTERVAL, () -> {
            if (cancelled) {
                project.cancel();
            }
        });
        try (canceller) {
            work.perform(project, new Listener());
            reached = State.SUCCEEDED;
        } catch (RuntimeException | OutOfMemoryError thrown) {
            failure = thrown instanceof StarwrightException known
                    ? known
                    : StarwrightException.system(
                            thrown instanceof BusyException
                                    ? "It gave way. " + thrown.getMessage()
                                    : "It failed with " + thrown.getClass().getSimpleName() + ".",
                            null,
                            thrown);
            reached = cancelled ? State.CANCELLED : State.FAILED;
        } finally {
            outcome.complete(reached);
        }
    }

    private final class Listener implements JobListener {
        @Override
        public void step(String object, String action, int done, int total) {
            step = new Step(object, action, done, total);
            if (cancelled) {
                project.cancel();
            }
        }

        @Override
        public void committedAlone(RunReport report) {
            ran(report);
            progress("The warehouse has committed run " + report.run() + ", but what follows a run has not finished.");
        }

        @Override
        public void progress(String sentence) {
            messages.add(sentence);
        }

        @Override
        public void warning(String sentence) {
            messages.add("Warning: " + sentence);
        }

        @Override
        public void ran(RunReport report) {
            reports.add(report);
        }
    }
}

package org.starwright.model.read;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.starwright.error.StarwrightException;
import org.starwright.model.JobStep;
import org.starwright.model.Semantics;
import org.starwright.model.shape.Key;
import org.starwright.model.shape.Shape;
import org.starwright.model.shape.Shapes;
import org.starwright.model.shape.Value;

/** Reads the jobs, and sees that each comes to an end. */
final class JobsReader {
    private static final int DEEPEST = 100;
    private static final int MOST_STEPS = 10_000;
    private static final String ALL = "all";
    private static final Shape.Choice FORMATS = new Shape.Choice(Semantics.FORMATS);

    private static final Key RUN = new Key("run", Shapes.TEXTS, "Objects to load, with what they need; or all.");
    private static final Key JOB = new Key("job", Shapes.TEXT, "Another job, whose steps are taken here.");
    private static final Key PUBLISH = new Key("publish", Shapes.TEXT, "A semantic model to publish; or all.");
    private static final Key FORMAT = new Key("format", FORMATS, "The tool to publish for.");
    private static final Key OUT = new Key("out", Shapes.TEXT, "The folder to publish to.");
    private static final Key IF =
            new Key("if", Shapes.TEXT, "A SQL query or condition. Unless it is true, the step is skipped.");
    static final Key JOBS = new Key(
            "jobs",
            Shapes.mapOf(Shapes.listOf(Shapes.fields("step", RUN, JOB, PUBLISH, FORMAT, OUT, IF))),
            "Lists of steps, each taken by run --job NAME.");

    private final Path project;
    private final Set<String> objects;
    private final Map<String, Value> written = new LinkedHashMap<>();
    private final Map<String, List<JobStep>> jobs = new LinkedHashMap<>();
    private final Map<String, Integer> sizes = new HashMap<>();

    private JobsReader(Path project, Set<String> objects) {
        this.project = project;
        this.objects = objects;
    }

    static Map<String, List<JobStep>> read(Value root, Path project, Set<String> objects) {
        JobsReader reader = new JobsReader(project, objects);
        for (Value.Named job : root.entries(JOBS)) {
            if (reader.written.put(job.name().object().text(), job.value()) != null) {
                throw job.name()
                        .error("Two jobs are named '" + job.name().shown() + "'.", "Rename one. Case does not matter.");
            }
        }
        reader.written.forEach((name, steps) -> reader.jobs.put(name, reader.steps(steps)));
        reader.jobs.keySet().forEach(name -> reader.size(name, new ArrayList<>()));
        return reader.jobs;
    }

    private List<JobStep> steps(Value job) {
        if (!job.isList() || job.items().isEmpty()) {
            throw job.error("The job has no steps.", "Give it a list, such as [{ run: all }].");
        }
        return job.items().stream()
                .map(step -> new JobStep(action(step), step.located(IF), step.position()))
                .toList();
    }

    private JobStep.Action action(Value step) {
        Key kind = step.oneOf(List.of(RUN, JOB, PUBLISH))
                .orElseThrow(() -> step.error("The step does nothing.", "Give it one of 'run', 'job' and 'publish'."));
        Value subject = step.require(kind);
        if (kind.is(PUBLISH)) {
            return new JobStep.Publish(
                    meansAll(subject) ? null : subject.name(),
                    step.require(FORMAT).word(FORMATS.words()),
                    ModelReader.path(project, step.require(OUT)));
        }
        step.refuse(List.of(FORMAT, OUT), "is only for a 'publish' step.", "Remove it.");
        if (kind.is(JOB)) {
            return new JobStep.Nested(OperationsReader.oneOf(subject, written.keySet(), "job"));
        }
        return new JobStep.Load(subject.items().stream()
                .filter(object -> !(subject.items().size() == 1 && meansAll(object)))
                .map(object -> OperationsReader.oneOf(object, objects, "object"))
                .toList());
    }

    private boolean meansAll(Value name) {
        return name.is(ALL) && !objects.contains(ALL);
    }

    /** Counts a job's steps, those of the jobs within it included. */
    private int size(String name, List<String> callers) {
        Integer known = sizes.get(name);
        if (known != null) {
            return known;
        }
        callers.add(name);
        int size = 0;
        for (JobStep step : Objects.requireNonNull(jobs.get(name))) {
            size++;
            if (step.action() instanceof JobStep.Nested nested) {
                refuseLoop(step, nested.job(), callers);
                size += size(nested.job(), callers);
            }
            if (size > MOST_STEPS) {
                throw StarwrightException.model(
                        step.position(),
                        "The job %s has more than %s steps, which is the limit.".formatted(name, MOST_STEPS),
                        "Split it.");
            }
        }
        callers.remove(name);
        sizes.put(name, size);
        return size;
    }

    private static void refuseLoop(JobStep step, String called, List<String> callers) {
        if (callers.contains(called)) {
            throw StarwrightException.model(
                    step.position(),
                    "The jobs form a loop: %s -> %s."
                            .formatted(
                                    String.join(" -> ", callers.subList(callers.indexOf(called), callers.size())),
                                    called),
                    "Remove one of these 'job' steps.");
        }
        if (callers.size() >= DEEPEST) {
            throw StarwrightException.model(
                    step.position(),
                    "The jobs nest more than " + DEEPEST + " deep, which is the limit.",
                    "List their steps side by side.");
        }
    }
}

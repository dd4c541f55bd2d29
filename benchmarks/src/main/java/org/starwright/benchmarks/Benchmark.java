package org.starwright.benchmarks;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command {@code benchmarks/run}. */
@Command(
        name = "benchmarks/run",
        description = {
            "Times whole processes, checks what they built against their input, and prints the medians.",
            "It exits 1 if a scenario fails or builds something wrong. A missed target is only reported."
        })
public final class Benchmark implements Callable<Integer> {
    private static final String SHAPES = "shapes";

    @Option(names = "--scale", description = "1, the default, is 10 million sales. The targets hold for 1.")
    private BigDecimal scale = BigDecimal.ONE;

    @Option(names = "--repeat", description = "How often each process is timed. Default: 3.")
    private int repeat = 3;

    @Option(names = "--api", description = "Load through the Java API, in a Java with default settings.")
    private boolean throughApi;

    @SuppressWarnings("unused")
    @Option(names = "--help", usageHelp = true, description = "Show this help.")
    private boolean help;

    @Parameters(
            paramLabel = "SCENARIO",
            description = "Default: all but " + Scenarios.TEN_TIMES + " and the " + SHAPES + ", which that word names.")
    private List<String> wanted = new ArrayList<>();

    private final Map<String, List<Measurement>> measurements = new HashMap<>();

    public static void main(String[] arguments) {
        CommandLine command = new CommandLine(new Benchmark());
        command.getCommandSpec().usageMessage().footer("%nScenarios: " + String.join(", ", names()));
        System.exit(command.execute(arguments));
    }

    private static List<String> names() {
        return Stream.concat(
                        Stream.of(Scenarios.ALL, Scenarios.SHAPES)
                                .flatMap(List::stream)
                                .map(Scenario::name),
                        Stream.of(SHAPES))
                .toList();
    }

    @Override
    public Integer call() {
        if (!names().containsAll(wanted) || repeat < 1 || scale.compareTo(Scenarios.THOUSAND_SALES) < 0) {
            System.err.println("Give a --scale from " + Scenarios.THOUSAND_SALES + ", a --repeat from 1, and scenarios"
                    + " out of: " + String.join(", ", names()));
            return 2;
        }
        Path module = Path.of(System.getProperty("benchmarks.module", "benchmarks"));
        Map<String, Trial> trials = new LinkedHashMap<>();
        chosen().stream()
                .flatMap(scenario -> Stream.of(scenario.baseline(), scenario.subject()))
                .filter(Objects::nonNull)
                .forEach(trial -> trials.putIfAbsent(trial.name(), trial));
        // The trials take turns, so that a slow spell of the machine does not fall on one side of a ratio.
        for (int round = 0; round < repeat; round++) {
            trials.values().removeIf(trial -> !measure(trial, module));
        }
        Report report = new Report(scale, repeat);
        int status = 0;
        for (Scenario scenario : chosen()) {
            Trial baseline = scenario.baseline();
            if (trials.containsKey(scenario.name()) && (baseline == null || trials.containsKey(baseline.name()))) {
                report.add(scenario, median(scenario.subject()), baseline == null ? null : median(baseline));
            } else {
                report.addFailed(scenario);
                status = 1;
            }
        }
        System.out.print(report);
        return status;
    }

    private List<Scenario> chosen() {
        return Stream.concat(
                        Scenarios.ALL.stream()
                                .filter(scenario -> wanted.isEmpty()
                                        ? !scenario.name().equals(Scenarios.TEN_TIMES)
                                        : wanted.contains(scenario.name())),
                        Scenarios.SHAPES.stream()
                                .filter(scenario -> wanted.contains(SHAPES) || wanted.contains(scenario.name())))
                .toList();
    }

    /** Times a trial once more, and tells whether it succeeded. Its first result is checked. */
    private boolean measure(Trial trial, Path module) {
        List<Measurement> earlier = measurements.computeIfAbsent(trial.name(), name -> new ArrayList<>());
        try {
            Workspace workspace = Workspace.create(module, trial.name(), scale).throughApi(throughApi);
            Measurement measurement = trial.procedure().measure(workspace);
            System.err.printf(Locale.ROOT, "%s: %.2f s%n", trial.name(), measurement.seconds());
            if (earlier.isEmpty()) {
                trial.check().verify(workspace);
            }
            earlier.add(measurement);
            workspace.delete();
            return true;
        } catch (IOException e) {
            System.err.println(trial.name() + ": " + e.getMessage());
            return false;
        }
    }

    private Measurement median(Trial trial) {
        return Measurement.median(Objects.requireNonNull(measurements.get(trial.name())));
    }
}

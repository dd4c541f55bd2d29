package org.starwright.benchmarks;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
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

    private final Map<String, Measurement> medians = new HashMap<>();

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
        Report report = new Report(scale, repeat);
        int status = 0;
        for (Scenario scenario : chosen()) {
            try {
                Measurement subject = median(scenario.subject(), module);
                Trial baseline = scenario.baseline();
                report.add(scenario, subject, baseline == null ? null : median(baseline, module));
            } catch (IOException e) {
                System.err.println(scenario.name() + ": " + e.getMessage());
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

    /** A trial that several scenarios share is measured once. Its first result is checked before any other is timed. */
    private Measurement median(Trial trial, Path module) throws IOException {
        Measurement known = medians.get(trial.name());
        if (known != null) {
            return known;
        }
        List<Measurement> measurements = new ArrayList<>();
        for (int round = 0; round < repeat; round++) {
            Workspace workspace = Workspace.create(module, trial.name(), scale).throughApi(throughApi);
            Measurement measurement = trial.procedure().measure(workspace);
            System.err.printf(Locale.ROOT, "%s: %.2f s%n", trial.name(), measurement.seconds());
            if (round == 0) {
                trial.check().verify(workspace);
            }
            measurements.add(measurement);
            workspace.delete();
        }
        Measurement median = Measurement.median(measurements);
        medians.put(trial.name(), median);
        return median;
    }
}

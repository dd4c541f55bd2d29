package org.starwright.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The statements of a command that ran undisturbed, by which a process that repeats it is killed at a chosen point. */
final class Trace {
    /** The parts of a command's work, in their order. */
    enum Phase {
        WORK,
        COMMIT,
        METASTORE,
        TARGET,
        EXPORTS,
        RENEWAL
    }

    /** A moment some nanoseconds after so many statements have ended. */
    record Point(Phase phase, int statements, long nanos) {}

    private static final Pattern HEADING = Pattern.compile("(?m)^-- ([\\d.]+) s, from ([\\d.]+)$");

    /** For each phase, its statements: each with those before it, and the time from their end to its own. */
    private final Map<Phase, List<Point>> spans = new EnumMap<>(Phase.class);

    Trace(ProcessBuilder command) throws IOException {
        String said = Installation.succeed(traced(command));
        List<Double> ends = HEADING.matcher(said)
                .results()
                .map(heading -> Double.parseDouble(heading.group(1)) + Double.parseDouble(heading.group(2)))
                .toList();
        String[] texts = HEADING.split(said, -1);
        int lastOfMetastore = IntStream.range(1, ends.size())
                .filter(index -> texts[index + 1].contains("/metastore/"))
                .max()
                .orElse(0);
        Phase phase = Phase.WORK;
        for (int index = 1; index < ends.size(); index++) {
            String text = texts[index + 1].strip();
            if (text.startsWith("ATTACH")) {
                phase = Phase.RENEWAL;
            } else if (phase == Phase.WORK && text.startsWith("COMMIT")) {
                phase = Phase.COMMIT;
            } else if (phase == Phase.COMMIT && !text.startsWith("CHECKPOINT")) {
                phase = Phase.METASTORE;
            } else if (phase == Phase.METASTORE && index > lastOfMetastore + 1) {
                phase = Phase.TARGET;
            } else if (phase == Phase.TARGET && text.contains("/out/")) {
                phase = Phase.EXPORTS;
            }
            long nanos = Math.round(1e9 * Math.max(0.001, ends.get(index) - ends.get(index - 1)));
            spans.computeIfAbsent(phase, any -> new ArrayList<>()).add(new Point(phase, index, nanos));
        }
    }

    Set<Phase> phases() {
        return spans.keySet();
    }

    /** Each moment of the phase is as likely as any other. */
    Point choose(Phase phase, Random random) {
        long nanos = random.nextLong(
                spans.get(phase).stream().mapToLong(Point::nanos).sum());
        for (Point span : spans.get(phase)) {
            if (nanos < span.nanos()) {
                return new Point(phase, span.statements(), nanos);
            }
            nanos -= span.nanos();
        }
        throw new AssertionError(phase);
    }

    /** Returns false if the command ended by itself first. */
    static boolean kill(ProcessBuilder command, Point point) throws IOException {
        Process process = traced(command).start();
        try (BufferedReader said = process.inputReader(StandardCharsets.UTF_8)) {
            assertThat(said.lines()
                            .filter(HEADING.asPredicate())
                            .skip(point.statements() - 1)
                            .findFirst())
                    .as("the statement before %s", point)
                    .isPresent();
            // The pipe is kept empty, since a process that waits for it is always between two statements.
            long due = System.nanoTime() + point.nanos();
            while (System.nanoTime() < due) {
                if (!said.ready() || said.readLine() == null) {
                    LockSupport.parkNanos(50_000);
                }
            }
            return process.destroyForcibly().onExit().join().exitValue() != 0;
        }
    }

    private static ProcessBuilder traced(ProcessBuilder command) {
        command.environment().put("STARWRIGHT_TRACE", "1");
        return command;
    }
}

package org.starwright.studio;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.starwright.api.Project;
import org.starwright.load.RunOptions;
import org.starwright.report.RunListener;

/** A run in a process of its own. Given an object too, it says when it has come to that, and waits for a line. */
final class NightlyRun {
    static final Duration PATIENCE = Duration.ofSeconds(2);

    private NightlyRun() {}

    static Process start(String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-Dstarwright.lockWaitSeconds=" + PATIENCE.toSeconds(),
                "-cp",
                System.getProperty("java.class.path"),
                NightlyRun.class.getName()));
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
    }

    public static void main(String[] arguments) {
        Project.open(Path.of(arguments[0])).run(RunOptions.DEFAULT, new RunListener() {
            private boolean waits = arguments.length > 1;

            @Override
            public void step(String object, String action, int done, int total) {
                if (waits && object.equals(arguments[1])) {
                    waits = false;
                    System.out.println();
                    try {
                        System.in.read();
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                }
            }
        });
    }
}

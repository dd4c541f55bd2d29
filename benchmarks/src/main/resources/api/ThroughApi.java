import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import org.starwright.api.Project;
import org.starwright.api.ProjectOptions;
import org.starwright.error.StarwrightException;
import org.starwright.load.RunOptions;
import org.starwright.report.RunListener;

/** Gives the benchmark's commands to the Java API, as a program that embeds it would. */
public final class ThroughApi {
    public static void main(String[] arguments) {
        List<String> words = List.of(arguments);
        String asOf = option(words, "--as-of");
        RunOptions options = asOf == null
                ? RunOptions.DEFAULT
                : RunOptions.DEFAULT.at(LocalDateTime.parse((asOf + " 00:00:00").substring(0, 19).replace(' ', 'T')));
        try {
            Project project =
                    Project.open(Path.of("."), new ProjectOptions(option(words, "--env"), Map.of(), List.of(), false));
            switch (words.get(0)) {
                case "run" -> project.run(options, RunListener.SILENT);
                case "plan" -> project.plan(options, RunListener.SILENT);
                case "undo" -> project.undo();
                default -> project.check();
            }
        } catch (StarwrightException failure) {
            System.err.println(failure.getMessage());
            System.exit(1);
        }
    }

    private static String option(List<String> words, String name) {
        return words.contains(name) ? words.get(words.indexOf(name) + 1) : null;
    }
}

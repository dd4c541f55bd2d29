package shop;

import java.nio.file.Path;
import org.starwright.api.Project;
import org.starwright.error.StarwrightException;
import org.starwright.report.RunReport;

/** Loads the project that the argument names, and prints its sales by country. */
public final class NightlyLoad {
    public static void main(String[] arguments) {
        try {
            Project project = Project.open(Path.of(arguments[0]));
            RunReport report = project.run();
            report.warnings().forEach(System.err::println);
            project.sql(
                    "select country, sum(amount) from sales join customer using (customer_key) group by 1 order by 1",
                    row -> System.out.println(row.text(0) + ": " + row.get(1)));
        } catch (StarwrightException failure) {
            System.err.println(failure.getMessage());
            System.exit(1);
        }
    }
}

package org.starwright.connectors;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.starwright.api.Project;
import org.starwright.report.Publication;

/** The real tools query every level and measure of what is published for them. */
class PublishTest {
    @TempDir
    static Path projects;

    @TempDir
    Path folder;

    @BeforeAll
    static void build() throws IOException {
        for (Path source : List.of(
                Consumers.FOLDER.resolve("shop"),
                Consumers.FOLDER.resolve("odd-names"),
                Path.of("../examples/retail"))) {
            Path project = projects.resolve(source.getFileName().toString());
            PathUtils.copyDirectory(source, project);
            Files.deleteIfExists(project.resolve("warehouse.duckdb"));
            Project.open(project).run();
        }
    }

    private List<String> publish(String project, String format) {
        return Project.open(projects.resolve(project))
                .semanticLayer()
                .publish(null, format, folder.resolve("out"), null)
                .warnings();
    }

    private static Path warehouse(String project) {
        return projects.resolve(project).resolve("warehouse.duckdb");
    }

    @ParameterizedTest
    @ValueSource(strings = {"shop", "odd-names", "retail"})
    void mondrianAgrees(String project) throws Exception {
        List<String> warnings = publish(project, "mondrian");
        assertThat(leftOut(warnings)).isEmpty();
        Verdict.assertAgreement(
                projects.resolve(project),
                Consumers.mondrian(
                        folder.resolve("out"), "jdbc:duckdb:" + warehouse(project), "org.duckdb.DuckDBDriver"),
                warnings);
    }

    @ParameterizedTest
    @ValueSource(strings = {"shop", "odd-names", "retail"})
    void cubeAgrees(String project) throws Exception {
        List<String> warnings = publish(project, "cube");
        assertThat(leftOut(warnings)).containsExactlyInAnyOrderElementsOf(balances(project));
        Verdict.assertAgreement(projects.resolve(project), Consumers.cube(folder.resolve("out")), warnings);
    }

    @ParameterizedTest
    @ValueSource(strings = {"shop", "odd-names", "retail"})
    void malloyAgrees(String project) throws Exception {
        List<String> warnings = publish(project, "malloy");
        assertThat(leftOut(warnings)).containsExactlyInAnyOrderElementsOf(balances(project));
        Verdict.assertAgreement(
                projects.resolve(project), Consumers.malloy(folder.resolve("out"), warehouse(project)), warnings);
    }

    @Test
    void mondrianAgreesOnPostgresqlUnderTheNamesOfAnExistingTable() throws Exception {
        Path project = folder.resolve("shop");
        Server.Place place = PostgresqlServer.SHARED.newPlace(project);
        place.execute(
                "CREATE TABLE @\"TIME_DIM\" (\"DayId\" INT, \"Year\" INT, month INT, \"MonthName\" TEXT, \"NativeDate\" DATE)");
        PathUtils.copyDirectory(Consumers.FOLDER.resolve("shop"), project);
        Files.writeString(
                project.resolve("starwright.yaml"),
                """
    connections: { db: %s }
    targets:
      mart:
        connection: db
        schema: %s
        objects: [channel, date, shop, sales, orders]
        into:
          days: { table: TIME_DIM, load: replace, columns: { day_id: DayId, year: Year, name: MonthName, day: NativeDate } }
    """.formatted(place.connection(), place.schema()),
                StandardOpenOption.APPEND);
        Project.open(project).run();
        Publication publication =
                Project.open(project).semanticLayer().publish(null, "mondrian", folder.resolve("out"), "mart");
        assertThat(publication.files().get(0))
                .content()
                .contains("name=\"TIME_DIM\"", "column=\"NativeDate\"")
                .doesNotContain("jdbc:");
        String url = "%s?user=%s&password=%s"
                .formatted(place.url(), place.user(), URLEncoder.encode(place.password(), StandardCharsets.UTF_8));
        Verdict.assertAgreement(
                project,
                Consumers.mondrian(folder.resolve("out"), url, "org.postgresql.Driver"),
                publication.warnings());
    }

    private static List<String> balances(String project) {
        return project.equals("shop") ? List.of("Latest", "stock", "cover") : List.of();
    }

    private static List<String> leftOut(List<String> warnings) {
        return warnings.stream()
                .filter(warning -> warning.contains("is left out"))
                .map(warning -> warning.replaceFirst(".*: the measure (.*) is left out.*", "$1"))
                .toList();
    }
}

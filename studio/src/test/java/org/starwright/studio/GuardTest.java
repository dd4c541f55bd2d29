package org.starwright.studio;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpRequest;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.starwright.load.RunOptions;
import org.starwright.report.QueryLimits;
import org.starwright.report.RunListener;
import org.starwright.sql.Sql;

class GuardTest extends HttpTestBase {
    @Test
    void everyRouteNeedsTheToken() {
        assertThat(studio.routes()).hasSizeGreaterThan(30).allSatisfy(route -> {
            String method = route.substring(0, route.indexOf(' '));
            String path = route.substring(route.indexOf(' ') + 1).replaceAll("[{<]\\w+[}>]", "1");
            assertThat(send(request(path)
                                    .header("Authorization", "Bearer wrong")
                                    .method(method, HttpRequest.BodyPublishers.noBody()))
                            .status())
                    .isEqualTo(401);
        });
        assertThat(send(request("/api/status?token=" + studio.token())).status())
                .isEqualTo(401);
    }

    @Test
    void theCookieServesOnlyTheStudiosOwnPages() {
        Answer first = send(request("/?token=" + studio.token()));
        assertThat(first.header("Set-Cookie")).contains("HttpOnly", "SameSite=Strict");
        assertThat(first.body()).doesNotContain(studio.token());
        String cookie = first.header("Set-Cookie").replaceFirst(";.*", "");
        Supplier<HttpRequest.Builder> form = () ->
                request("/runs").header("Cookie", cookie).POST(HttpRequest.BodyPublishers.ofString("action=plan"));
        assertThat(send(request("/runs").header("Cookie", cookie)).status()).isEqualTo(200);
        assertThat(send(request("/runs").header("Cookie", cookie).header("Sec-Fetch-Site", "same-site"))
                        .status())
                .isEqualTo(403);
        assertThat(send(form.get()).status()).isEqualTo(403);
        assertThat(send(form.get().header("Origin", "http://127.0.0.1:1")).status())
                .isEqualTo(403);
        assertThat(send(form.get().header("Origin", "null")).status()).isEqualTo(403);
        assertThat(send(authorized("/api/status").header("Origin", "http://other.example"))
                        .status())
                .isEqualTo(403);
        assertThat(studio.workspace().activities().all()).isEmpty();
        assertThat(send(form.get().header("Origin", studio.origin())).status()).isEqualTo(303);
    }

    @Test
    void answersOnlyToThisMachinesNames() throws IOException {
        assertThat(statusLine("GET /api/status", "Host: localhost:9000")).contains("200");
        assertThat(statusLine("GET /api/status", "Host: localhost.other.example"))
                .contains("403");
    }

    @Test
    void refusesALargeBodyUnread() throws IOException {
        assertThat(statusLine("POST /api/runs", "Host: localhost\r\nContent-Length: 10000001"))
                .contains("413");
    }

    private String statusLine(String request, String headers) throws IOException {
        try (Socket socket = new Socket(
                InetAddress.getLoopbackAddress(), URI.create(studio.origin()).getPort())) {
            socket.getOutputStream()
                    .write("%s HTTP/1.1\r\n%s\r\nAuthorization: Bearer %s\r\n\r\n{"
                            .formatted(request, headers, studio.token())
                            .getBytes(StandardCharsets.UTF_8));
            return new BufferedReader(new InputStreamReader(socket.getInputStream(), StandardCharsets.UTF_8))
                    .readLine();
        }
    }

    @Test
    void sqlReadsOnlyTheUsersTables() {
        run();
        assertThat(sql("WITH b AS (SELECT * FROM bills) SELECT sum(amount) FROM b, audit.runs, range(1);")
                        .body())
                .contains("135.75");
        assertThat(sql("DESCRIBE main.dim_firm").body()).contains("valid_from");
        String file = Sql.literal(folder.resolve("firms.csv").toString());
        String privateTable = "_starwright.objects";
        assertThat(List.of(
                        "SELECT * FROM " + file,
                        "SELECT * FROM read_csv(" + file + ")",
                        "SELECT * FROM read_blob("
                                + Sql.literal(folder.resolve("warehouse.duckdb").toString()) + ")",
                        "SELECT * FROM read_text('" + studio.origin() + "')",
                        "SELECT * FROM " + privateTable,
                        "SELECT (SELECT max(state) FROM warehouse.\"_STARWRIGHT\".objects)",
                        "SELECT * FROM range((SELECT count(*) FROM " + privateTable + "))",
                        "WITH objects AS (SELECT 1) SELECT * FROM " + privateTable,
                        "SELECT * FROM query_table('" + privateTable + "')",
                        "SUMMARIZE " + privateTable,
                        "SHOW ALL TABLES",
                        "SELECT * FROM duckdb_tables",
                        "SELECT current_setting('temp_directory')",
                        "SELECT 1; SELECT 2",
                        "COPY bills TO " + file,
                        "DELETE FROM fact_bills",
                        "SET enable_external_access = true",
                        "SELECT " + "(".repeat(5000) + "1" + ")".repeat(5000),
                        ""))
                .allSatisfy(query -> assertThat(sql(query).status()).as(query).isEqualTo(400));
        Answer question =
                post("/api/models/bills/query", "{\"where\": [\"EXISTS (SELECT 1 FROM " + privateTable + ")\"]}");
        assertThat(question.body()).contains("cannot read " + privateTable);
    }

    @Test
    void theEngineItselfReachesNoFile() {
        run();
        String query = "SELECT * FROM read_csv("
                + Sql.literal(folder.resolve("firms.csv").toString()) + ")";
        assertThatThrownBy(() -> studio.workspace().explorer().read(engine -> engine.query(query)))
                .hasMessageContaining("disabled by configuration");
    }

    @Test
    void sqlHasARowAndATimeLimit() {
        assertThat(sql("SELECT * FROM range(1000000000000)").body()).contains("The first 1,000 rows");
        QueryLimits brief = new QueryLimits(10_000, Duration.ofMillis(300));
        for (String endless : List.of(
                "SELECT sum(hash(range)) FROM range(1000000000000000)",
                "SELECT * FROM range(1000000000000000) WHERE range < 5000 OR hash(range) = 1")) {
            assertThatThrownBy(() -> studio.workspace().explorer().sql(endless, brief))
                    .hasMessageContaining("time limit");
        }
    }

    @Test
    void noPageShowsASecret() {
        String secret = System.getenv("CASE_SECRET");
        write(secret + "/notes.csv", "id,text\n1,a\n");
        write("starwright.yaml", """
                tables:
                  notes:
                    file: ${env:CASE_SECRET}/notes.csv
                    columns:
                      digest: { expr: "md5(text || '${env:CASE_SECRET}')" }
                  lost: { file: "${env:CASE_SECRET}/lost.csv" }
                """);
        project().run(RunOptions.DEFAULT.only("notes"), RunListener.SILENT);
        String activity = post("/api/runs", "").header("Location");
        List<Answer> answers = List.of(
                eventually(activity, answer -> answer.body().contains("failed")),
                get(activity.replace("/api", "/runs")),
                get("/"),
                get("/objects/notes"),
                get("/objects/notes/lineage?column=digest"),
                fragment("/objects/lost"),
                fragment("/objects/lost/raw"));
        assertThat(answers)
                .allSatisfy(answer ->
                        assertThat(answer.body()).contains("CASE_SECRET").doesNotContain(secret));
        write("starwright.yaml", "timezone: ${env:CASE_SECRET}\n");
        assertThat(get("/").body()).contains("Unknown time zone").doesNotContain(secret);
        write("starwright.yaml", "connections:\n  db: { url: 'jdbc:postgresql:db', password: quince,medlar }\n");
        assertThat(List.of(get("/"), get("/api/models"), post("/api/runs", "")))
                .allSatisfy(answer ->
                        assertThat(answer.body()).contains("starwright.yaml:2").doesNotContain("quince", "medlar"));
    }
}

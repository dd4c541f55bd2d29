package org.starwright.studio;

import static org.assertj.core.api.Assertions.assertThat;

import io.swagger.v3.parser.OpenAPIV3Parser;
import io.swagger.v3.parser.core.models.SwaggerParseResult;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class WarehouseApiTest extends HttpTestBase {
    @Test
    void theDescriptionIsValidAndHasExactlyTheRoutes() {
        SwaggerParseResult parsed =
                new OpenAPIV3Parser().readContents(get("/api/openapi.json").body());
        assertThat(parsed.getMessages()).isEmpty();
        List<String> described = new ArrayList<>();
        parsed.getOpenAPI()
                .getPaths()
                .forEach((path, item) ->
                        item.readOperationsMap().keySet().forEach(method -> described.add(method + " " + path)));
        assertThat(described)
                .containsExactlyInAnyOrderElementsOf(studio.routes().stream()
                        .filter(route -> route.contains(" /api/"))
                        .toList());
    }

    @Test
    void givesMembersAsOfATime() {
        run();
        String members = "/api/dimensions/firm/members";
        assertThat(get("/api/dimensions").body()).isEqualTo("[{\"name\":\"firm\",\"key\":[\"id\"]}]");
        assertThat(get(members + "/F1").object()).containsEntry("city", "York");
        assertThat(get(members + "/F1?as_of=2024-08-31T23:59:59").object()).containsEntry("city", "Leeds");
        assertThat(get(members + "/F1?as_of=2024-09-01").object()).containsEntry("city", "York");
        assertThat(get(members + "/F1?as_of=2024-09-01T01:00%2B02:00").object()).containsEntry("city", "Leeds");
        assertThat(get(members + "?as_of=2024-03-01").body())
                .contains("\"total\":2", "Leeds", "Reno")
                .doesNotContain("York");
        assertThat(get(members + "?offset=1").body())
                .contains("\"total\":2", "Reno")
                .doesNotContain("York");
        assertThat(get(members + "/F9").status()).isEqualTo(404);
        assertThat(get(members + "?as_of=soon").status()).isEqualTo(400);
        assertThat(get(members + "?key=a&key=b").status()).isEqualTo(400);
        assertThat(get("/api/dimensions/bills/members").status()).isEqualTo(404);
    }

    @Test
    void answersQuestions() {
        run();
        String query = "/api/models/bills/query";
        assertThat(get("/api/models/bills").body()).contains("\"firm.city\"", "\"amount\"");
        assertThat(post(query, """
                {"by": ["firm.city"], "measures": ["amount"], "where": ["firm.id = 'F1'"], "order": ["amount desc"]}""").body())
                .contains("\"rows\":[[\"Leeds\",30.50],[\"York\",5.25]],\"truncated\":false");
        assertThat(post(query, "{\"by\": [\"firm.city\"], \"limit\": 2}").object())
                .containsEntry("truncated", true);
        assertThat(post(query, "{\"by\": [\"firm.town\"]}").status()).isEqualTo(400);
        assertThat(post("/api/models/none/query", "").status()).isEqualTo(404);
    }

    @Test
    void startsAndListsRuns() {
        assertThat(get("/api/runs").object()).containsEntry("total", 0);
        assertThat(finish("{\"action\": \"plan\"}").body())
                .contains("succeeded", "\"object\":\"bills\",\"read\":5,\"inserted\":4");
        assertThat(folder.resolve("warehouse.duckdb")).doesNotExist();
        assertThat(finish("{\"as_of\": \"2025-01-01\"}").object()).containsEntry("state", "succeeded");
        assertThat(get("/api/runs/1").body()).contains("\"as_of\":\"2025-01-01 00:00:00\"", "\"rejected\":1");
        write("bills2.csv", "bill,billed,firm_id,payer,amount\n6,2024-11-01,F1,ann,-1\n7,2024-11-01,F1,ann,-2\n");
        assertThat(finish("").body()).contains("\"state\":\"failed\"", "A bill is positive");
        assertThat(finish("{\"action\": \"undo\"}").body()).contains("Took back run 1");
        assertThat(get("/api/runs").object()).containsEntry("total", 3);
        assertThat(get("/api/runs/9").status()).isEqualTo(404);
        assertThat(post("/api/runs", "{\"action\": \"erase\"}").status()).isEqualTo(400);
    }

    private Answer finish(String body) {
        Answer started = post("/api/runs", body);
        assertThat(started.status()).as(started.body()).isEqualTo(202);
        return eventually(
                started.header("Location"),
                answer -> !"running".equals(answer.object().get("state")));
    }

    @Test
    void refusesASecondRunAndCancelsTheFirst() {
        write(
                "starwright.yaml",
                "tables:\n  endless: { sql: 'SELECT sum(hash(range)) AS n FROM range(1000000000000000)' }\n");
        String activity = post("/api/runs", "").header("Location");
        eventually(activity, answer -> answer.object().get("step") != null);
        assertThat(post("/api/runs", "").status()).isEqualTo(409);
        assertThat(get("/api/status").object()).containsEntry("busy", true);
        assertThat(post(activity + "/cancel", "").status()).isEqualTo(202);
        assertThat(eventually(activity, answer -> !answer.body().contains("running"))
                        .object())
                .containsEntry("state", "cancelled");
        assertThat(rows("SELECT table_name FROM duckdb_tables() WHERE table_name = 'endless'"))
                .isEmpty();
    }

    @Test
    void errorsAreJsonWithTheirStatus() {
        run();
        String batch = "/api/dictionaries/country/translate";
        List<Answer> answers = new ArrayList<>(List.of(
                post(batch, "{"),
                post(batch, "[".repeat(5000)),
                post(batch, "{\"values\": [1]}"),
                post(batch, "{\"valeus\": []}"),
                get("/api/runs?limit=0"),
                get("/api/nothing"),
                post("/api/status", ""),
                post(batch, "{\"values\": [" + "\"a\",".repeat(100_000) + "\"a\"]}"),
                get(batch + "?value=" + "x".repeat(9000))));
        write("starwright.yaml", "facts: [");
        answers.add(get("/api/models"));
        assertThat(answers)
                .extracting(Answer::status)
                .containsExactly(400, 400, 400, 400, 400, 404, 405, 413, 414, 409);
        assertThat(answers).allSatisfy(answer -> {
            assertThat(answer.header("Content-Type")).startsWith("application/json");
            assertThat(answer.object()).containsEntry("status", answer.status()).containsKey("error");
        });
    }
}

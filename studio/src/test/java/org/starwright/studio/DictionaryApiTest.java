package org.starwright.studio;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.jr.ob.JSON;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class DictionaryApiTest extends HttpTestBase {
    private static final String TRANSLATE = "/api/dictionaries/country/translate";

    @Test
    void listsGetsAndTranslates() {
        run();
        assertThat(get("/api/dictionaries").body())
                .isEqualTo(
                        "[{\"name\":\"country\",\"columns\":[\"code\",\"name\",\"currency\",\"is_active\"],\"entries\":3}]");
        assertThat(get("/api/dictionaries/country?offset=1&limit=1").body())
                .isEqualTo(
                        "{\"total\":3,\"offset\":1,\"items\":[{\"code\":\"PL\",\"name\":\"Poland\",\"currency\":\"PLN\",\"is_active\":true}]}");
        assertThat(get("/api/dictionaries/country/translations").object()).containsEntry("total", 4);
        assertThat(get(TRANSLATE + "?value=%20lodz").object())
                .containsEntry("code", "PL")
                .containsEntry("currency", "PLN");
        assertThat(get(TRANSLATE + "?value=home").object()).containsEntry("code", "US");
        assertThat(get(TRANSLATE + "?value=home&system=CRM").object()).containsEntry("code", "GB");
        assertThat(get(TRANSLATE + "?value=Atlantis").status()).isEqualTo(404);
        assertThat(get(TRANSLATE + "?value=").status()).isEqualTo(404);
        assertThat(get(TRANSLATE + "?value=%00'").status()).isEqualTo(404);
        assertThat(post(TRANSLATE, "{\"values\": [\"a\\ud800\"]}").body()).contains("\"entry\":null");
        assertThat(get(TRANSLATE).status()).isEqualTo(400);
        assertThat(get("/api/dictionaries/hidden/translate?value=GB").status()).isEqualTo(404);
        assertThat(get("/api/dictionaries/contry").object()).containsEntry("hint", "Did you mean 'country'?");
    }

    @Test
    void findsAPaddedNumberAndADecomposedAccent() {
        write("lands.csv", "code,name\n000,Nowhere\n792,Türkiye\n");
        write(
                "starwright.yaml",
                "dictionaries: { country: { master: { file: lands.csv, columns: { code: integer } } } }");
        run();
        assertThat(get(TRANSLATE + "?value=0792").object()).containsEntry("name", "Türkiye");
        assertThat(get(TRANSLATE + "?value=000").object()).containsEntry("name", "Nowhere");
        assertThat(get(TRANSLATE + "?value=Tu%CC%88rkiye").object()).containsEntry("name", "Türkiye");
        assertThat(get(TRANSLATE + "?value=7920").status()).isEqualTo(404);
    }

    @Test
    void aBatchGivesTheCodesThatARunStores() throws IOException {
        Random random = new Random(7);
        List<String> values = new ArrayList<>();
        StringBuilder rows = new StringBuilder("n,label\n");
        for (int index = 0; index < 300; index++) {
            values.add(misspelt(
                    List.of("United Kingdom", "Łódź", "home", "us", "Poland", "Peru")
                            .get(index % 6),
                    random));
            rows.append(index).append(",").append(values.get(index)).append("\n");
        }
        write("labels.csv", rows.toString());
        write("starwright.yaml", Shop.MODEL + """
                tables:
                  labels:
                    file: labels.csv
                    columns:
                      code: { translate: label, dictionary: country, system: "'crm'", unmatched: empty }
                """);
        run();
        List<String> codes = JSON
                .std
                .listFrom(post(TRANSLATE, JSON.std.asString(Map.of("values", values, "system", "crm")))
                        .body())
                .stream()
                .map(item ->
                        ((Map<?, ?>) item).get("entry") instanceof Map<?, ?> entry ? (String) entry.get("code") : "")
                .toList();
        assertThat(codes).isEqualTo(rows("SELECT code FROM labels ORDER BY n")).contains("GB", "PL", "US", "");
    }

    private static String misspelt(String value, Random random) {
        StringBuilder text =
                new StringBuilder(List.of("", " ", "\u00a0", "\u200b", "\u2003").get(random.nextInt(5)));
        for (int index = 0; index < value.length(); index++) {
            char letter = value.charAt(index);
            text.append(
                    switch (random.nextInt(12)) {
                        case 0 -> letter + " ";
                        case 1 -> letter + "\u0301";
                        case 2, 3, 4 -> String.valueOf(Character.toUpperCase(letter));
                        default -> String.valueOf(letter);
                    });
        }
        return text.toString();
    }

    @Test
    void followsCommitsAndNotFilesOrABrokenModel() {
        run();
        write("spellings.csv", "value,code,system\nAtlantis,GB,\n");
        assertThat(get(TRANSLATE + "?value=Atlantis").status()).isEqualTo(404);
        run();
        assertThat(eventually(TRANSLATE + "?value=Atlantis", answer -> answer.status() == 200)
                        .object())
                .containsEntry("code", "GB");
        assertThat(get(TRANSLATE + "?value=USA").status()).isEqualTo(404);
        project().undo();
        write("starwright.yaml", "facts: [");
        assertThat(eventually(TRANSLATE + "?value=USA", answer -> answer.status() == 200)
                        .object())
                .containsEntry("code", "US");
    }
}

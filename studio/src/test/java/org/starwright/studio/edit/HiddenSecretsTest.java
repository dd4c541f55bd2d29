package org.starwright.studio.edit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class HiddenSecretsTest {
    private static final List<String> SPELLINGS = List.of(
            "connections:\n  db: { url: 'jdbc:postgresql://h/d', password: hunter2, user: etl }\n",
            "connections:\r\n  db:\r\n    \"Password\": 'a hunter2 '' # b'  # etl\r\n",
            "connections:\n  db:\n    password: |\n      hunter2\n      hunter2 again\n    user: etl\n",
            "connections:\n  db:\n    password:\n      hunter2\n    user: etl\n",
            "connections:\n  db: { url: \"jdbc:postgresql://h/d?password=hunter2\", user: etl }\n",
            "connections:\n  db: { url: \"jdbc:postgresql://h/d?password=hunter2&user=etl\" }\n",
            "connections:\n  db:\n    url: jdbc:mysql://etl:hunter2@h/d\n",
            "connections:\n  db:\n    url: 'jdbc:sqlserver://h;password={a; hunter2};user=etl'\n",
            "connections:\n  db:\n    url: jdbc:oracle:thin:etl/hunter2@h:1521/d\n",
            "connections:\n  db: { user: etl, properties: { sslpassword: hunter2 } }\n",
            "variables: { a: hunter2, b: '${a}' }\nconnections:\n  db: { user: etl, password: '${b}' }\n",
            "variables: { a: hunter2 }\nconnections:\n  db: { url: 'jdbc:mysql://etl:${a}@h/d' }\n",
            "variables: { a: &p hunter2 }\nconnections:\n  db: { user: etl, password: *p }\n",
            "environments:\n  prod: { connections: { db: { user: etl, password: hunter2 } } }\n",
            "engine: { spark: { conf: { etl: x, spark.hadoop.fs.s3a.secret.key: hunter2 } } }\n",
            "description: etl «hidden 1»\n# password: hunter2\n");

    @Test
    void noSpellingOfAPasswordIsShownAndEachComesBack() {
        for (String sound : SPELLINGS) {
            for (String text : List.of(sound, sound + "broken: [\n")) {
                HiddenSecrets secrets = new HiddenSecrets(List.of(text));
                String shown = secrets.hide(text);
                assertThat(shown).doesNotContain("hunter2").hasLineCount((int)
                        text.lines().count());
                assertThat(secrets.restore(shown)).isEqualTo(text);
                assertThat(secrets.redact("near 'hunter2'")).as(text).doesNotContain("hunter2");
            }
            assertThat(new HiddenSecrets(List.of(sound)).hide(sound)).contains("etl");
        }
    }

    @Test
    void aVariableOfAnotherFileIsHidden() {
        String variables = "variables: { key: hunter2, since: 2024 }\n";
        assertThat(new HiddenSecrets(List.of(variables, "connections: { db: { password: '${key}' } }")).hide(variables))
                .isEqualTo("variables: { key: «hidden 1», since: 2024 }\n");
    }

    @Test
    void referencesAndColumnsStayInSight() {
        String text =
                "connections: { db: { password: '${env:PASSWORD}' } }\ntables: { users: { columns: { password: text } } }\n";
        assertThat(new HiddenSecrets(List.of(text)).hide(text)).isEqualTo(text);
    }
}

package org.starwright.model.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.starwright.error.Position;
import org.starwright.model.Located;
import org.starwright.model.Model;
import org.starwright.model.ModelObject;
import org.starwright.model.Source;
import org.starwright.model.Table;

class LayersTest extends ProjectFixture {
    private static final String LAYERED = """
            variables: { label: dev, title: "${label} shop" }
            tables:
              t: { rows: [{ label: "${title}", plain: "$${label}" }], tolerate: 3 }
              u: { file: u.csv }
            environments:
              prod:
                warehouse: prod.duckdb
                variables: { label: live }
                tables: { T: { where: x > 0 }, u: { file: null, from: t } }
              other: { warehouse: "${env:STARWRIGHT_NEVER_SET}" }
            """;

    private Model read(String environment, Map<String, String> variables, Path... injections) {
        return ModelReader.read(project, environment, variables, List.of(injections));
    }

    @Test
    void anEnvironmentAppliesOnlyWhenAskedFor() throws IOException {
        assertThat(firstRow(read(LAYERED), "t").values()).isEqualTo(Map.of("label", "dev shop", "plain", "${label}"));
        Model prod = read("prod", Map.of());
        assertThat(prod.warehouse()).isEqualTo(project.resolve("prod.duckdb"));
        assertThat(firstRow(prod, "t").values()).containsEntry("label", "live shop");
        assertThat(table(prod, "t").rows().where()).isEqualTo(new Located("x > 0", new Position("starwright.yaml", 9)));
        assertThat(table(prod, "t").rows().tolerance()).hasToString("3");
        assertThat(table(prod, "u").rows().source()).isInstanceOf(Source.From.class);
    }

    @Test
    void aGivenValueWinsAndStaysText() throws IOException {
        write("starwright.yaml", LAYERED);
        String awkward = "\" }, { x: $1 \\ ${label}\n";
        assertThat(firstRow(read("prod", Map.of("label", awkward)), "t").values())
                .containsEntry("label", awkward + " shop");
    }

    @Test
    void wrongNamesAreRefused() throws IOException {
        write("starwright.yaml", LAYERED);
        assertRefused(() -> read("prd", Map.of()), "starwright.yaml:6", "--env prd", "'prod'");
        assertRefused(() -> read(null, Map.of("lable", "x")), "starwright.yaml:1", "--set lable", "'label'");
        assertRefused(() -> read("other", Map.of()), "starwright.yaml:10", "STARWRIGHT_NEVER_SET");
        assertRefused("variables: { since: 1 }\nwarehouse: ${sinse}", "starwright.yaml:2", "'since'");
        assertRefused("variables: { since: }\nwarehouse: ${since}", "--set since=");
        assertRefused("variables: { a: '${b}', b: '${a}' }\nwarehouse: ${a}", "a -> b -> a");
        assertRefused("warehouse: ${a", "never closed");
        assertRefused("variables: { how: merg }\ntables: { t: { file: a, load: '${how}' } }", "Did you mean 'merge'?");
    }

    @Test
    void aValueFromTheProcessIsUsedButNotShown() throws IOException {
        String secret = System.getenv("PATH");
        String variables = "variables: { salt: '${env:PATH}' }\n";
        Table table =
                table(read(variables + "tables: { t: { file: a, where: '${salt}', description: 'By ${salt}' } }"), "t");
        assertThat(table.rows().where().text()).isEqualTo(secret);
        assertThat(table.header().toString()).doesNotContain(secret).contains("sha256:", "By ${env:PATH}");
        for (String use :
                List.of("load: '%s'", "tolerate: '%s'", "key: '%s'", "stored_as: '%s'", "columns: { '%s': text }")) {
            assertRefused(variables + "tables: { t: { file: a, " + use.replace("%s", "${salt}") + " } }", "${");
            assertThatThrownBy(this::read).hasMessageNotContaining(secret);
        }
    }

    @Test
    void injectedFilesMergeInOrder() throws IOException {
        write("starwright.yaml", LAYERED);
        Path json =
                write("one.json", "{\n\t\"tables\": {\n\t\t\"u\":{\"file\":\"one\\/u.csv\",\t\"tolerate\": 7}\n\t}\n}");
        write("two.yaml", "tables: { u: { tolerate: 8 }, t: null }\nviews:");
        Model model = read(null, Map.of(), json, Path.of("two.yaml"));
        assertThat(model.objects()).extracting(ModelObject::name).containsExactly("u");
        assertThat(files(model, "u")).containsExactly("one/u.csv");
        assertThat(table(model, "u").rows().tolerance()).hasToString("8");
        Path wrong = write("wrong.yaml", "tables:\n  u: { fiel: a }");
        assertRefused(() -> read(null, Map.of(), wrong), "wrong.yaml:2", "'file'");
        assertRefused(() -> read(null, Map.of(), Path.of("absent.yaml")), "no file 'absent.yaml'");
    }

    @Test
    void includedFilesJoinOnce() throws IOException {
        write("parts/a.yaml", "tables: { a: { file: a.csv } }\nrelations: [a.x -> b.x]\ninclude: starwright.yaml");
        write("parts/deep/b.yaml", "\ntables: { b: { from: a } }\nrelations: [b.x -> a.x]");
        Model model = read("include: [parts/**/*.yaml, parts\\a.yaml]\ntables:");
        assertThat(model.objects())
                .extracting(object -> object.position().toString())
                .containsExactly("parts/a.yaml:1", "parts/deep/b.yaml:2");
        assertThat(model.relations()).hasSize(2);
        assertRefused(
                "include: parts/*.yaml\ntables: { a: { file: x } }",
                "parts/a.yaml:1",
                "'tables.a'",
                "starwright.yaml:2");
        assertRefused("include: prts/*.yaml", "starwright.yaml:1", "No file matches");
    }

    @Test
    void aTemplateIsStampedOutOncePerRow() throws IOException {
        write("lists.csv", "\uFEFFName,File Path,filter\r\na,\"a,1.csv\",x > 0\r\n\r\nb,b.csv,\r\n");
        write("lists.yaml", "- { name: a, file_path: 'a,1.csv', filter: x > 0 }\n- { name: b, file_path: b.csv }");
        write("starwright.yaml", """
                variables: { lists: none, folder: in }
                tables:
                  list_${name}: { for_each: "${lists}", file: "${folder}/${File Path}", where: "${filter}" }
                environments:
                  prod: { tables: { list_b: { tolerate: 2 } } }
                """);
        for (String lists : List.of("lists.csv", "lists.yaml")) {
            Model model = read("prod", Map.of("lists", lists));
            assertThat(files(model, "list_a")).containsExactly("in/a,1.csv");
            assertThat(table(model, "list_a").rows().where().text()).isEqualTo("x > 0");
            assertThat(table(model, "list_b").rows().where()).isNull();
            assertThat(table(model, "list_b").rows().tolerance()).hasToString("2");
        }
    }

    @Test
    void aBadTemplateFileIsLocated() throws IOException {
        String template = "tables:\n  t_${name}: { for_each: l.csv, file: '${path}' }";
        assertRefused(template, "starwright.yaml:2", "no file 'l.csv'");
        write("l.csv", "name,path\na,1\nb\n");
        assertRefused(template, "l.csv:3", "1 fields");
        write("l.csv", "name,path\na,1\nb,2,3\n");
        assertRefused(template, "l.csv:3", "3 fields");
        write("l.csv", "name,path\na,\"1\nb,2\n");
        assertRefused(template, "l.csv", "quote");
        write("l.csv", "name,path\na,1\nA,2\n");
        assertRefused(template, "l.csv:2", "l.csv:3");
        write("l.csv", "name,paths\na,1\n");
        assertRefused(template, "starwright.yaml:2", "'paths'");
    }
}

package org.starwright.model.read;

import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SchemaTest extends ProjectFixture {
    private static final Path COMMITTED = Path.of("../schema/starwright.schema.json");

    private static Schema schema() throws IOException {
        return SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7).getSchema(JsonSchema.of(ModelKeys.FILE));
    }

    @Test
    void theCommittedSchemaIsTheGeneratedOne() throws IOException {
        String generated = JsonSchema.of(ModelKeys.FILE);
        if (Boolean.getBoolean("schema.write")) {
            Files.writeString(COMMITTED, generated);
        }
        assertThat(Files.readString(COMMITTED).equals(generated))
                .as("the schema is current; renew it with: mvn -pl core test -Dtest=SchemaTest -Dschema.write")
                .isTrue();
    }

    @Test
    void acceptsWhatTheReaderAccepts() throws IOException {
        assertThat(read(fullModel()).objects()).isNotEmpty();
        assertThat(schema().validate(fullModel(), InputFormat.YAML)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "dimensons: {}",
                "engine: spark",
                "tables: [a]",
                "tables: { t: { file: a.csv, load: upsert } }",
                "tables: { t: { file: a.csv, store: maybe } }",
                "tables: { t: { file: a.csv, columns: { a: { typ: text } } } }",
                "tables: { t: { rows: [{ a: [1] }] } }",
                "facts: { f: { file: a.csv, key: id, measures: { a: total } } }",
                "environments: { prod: { warehose: a.duckdb } }"
            })
    void refusesWhatTheReaderRefuses(String yaml) throws IOException {
        assertRefused(yaml, "starwright.yaml:1");
        assertThat(schema().validate(yaml, InputFormat.YAML)).isNotEmpty();
    }
}

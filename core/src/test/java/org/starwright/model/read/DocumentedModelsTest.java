package org.starwright.model.read;

import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The manual's pieces of models use only keys and words that exist. */
class DocumentedModelsTest {
    /** A block that begins with a key of the top level. */
    private static final Pattern MODEL = Pattern.compile(
            "(?ms)^```yaml[^\\n]*\\n((?:tables|views|dictionaries|enumerations|dimensions|facts|connections|targets|exports|jobs|variables|metastore|shared_dimensions|models|engine):.*?)^```$");

    @Test
    void fitTheSchema() throws IOException {
        Schema schema = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7)
                .getSchema(JsonSchema.of(ModelKeys.FILE));
        List<String> models = new ArrayList<>();
        try (Stream<Path> pages = Files.list(Path.of("../docs"))) {
            for (Path page : pages.filter(Files::isRegularFile).toList()) {
                MODEL.matcher(Files.readString(page)).results().forEach(block -> models.add(block.group(1)));
            }
        }
        assertThat(models)
                .hasSizeGreaterThan(20)
                .allSatisfy(model -> assertThat(schema.validate(model, InputFormat.YAML))
                        .as(model)
                        .isEmpty());
    }
}

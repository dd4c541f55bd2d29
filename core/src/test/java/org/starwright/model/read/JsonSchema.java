package org.starwright.model.read;

import com.fasterxml.jackson.jr.ob.JSON;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.starwright.model.shape.Key;
import org.starwright.model.shape.Shape;
import org.starwright.model.shape.Shapes;

/** Writes the declared keys as a JSON Schema. No key is required, since an environment or injection may be partial. */
final class JsonSchema {
    private final Map<String, Object> definitions = new TreeMap<>();
    private final Map<String, Shape.Fields> defined = new HashMap<>();

    private JsonSchema() {}

    static String of(Shape.Fields root) throws IOException {
        JsonSchema schema = new JsonSchema();
        Map<String, Object> document = map("$schema", "http://json-schema.org/draft-07/schema#");
        document.put("title", "Starwright model");
        document.putAll(schema.fields(root));
        schema.definitions.put("value", map("type", List.of("string", "number", "boolean", "null")));
        schema.definitions.put("variable", map("type", List.of("string", "null"), "pattern", "\\$\\{"));
        document.put("definitions", schema.definitions);
        return JSON.std
                        .with(JSON.Feature.PRETTY_PRINT_OUTPUT)
                        .asString(document)
                        .replace("\r\n", "\n")
                + "\n";
    }

    private Map<String, Object> schema(Shape shape) {
        if (shape instanceof Shape.Either either) {
            return map("anyOf", List.of(schema(either.first()), schema(either.second())));
        }
        if (shape instanceof Shape.Choice choice) {
            List<Object> words = new ArrayList<>(choice.words());
            if (shape.equals(Shapes.FLAG)) {
                words.addAll(List.of(true, false));
            }
            return map("anyOf", List.of(map("enum", words), reference("variable")));
        }
        if (shape instanceof Shape.ListOf list) {
            return map("type", List.of("array", "null"), "items", schema(list.item()));
        }
        if (shape instanceof Shape.MapOf map) {
            return map("type", List.of("object", "null"), "additionalProperties", schema(map.value()));
        }
        if (shape instanceof Shape.Fields fields) {
            Shape.Fields namesake = defined.putIfAbsent(fields.name(), fields);
            if (namesake == null) {
                definitions.put(fields.name(), fields(fields));
            } else if (!namesake.equals(fields)) {
                throw new IllegalStateException("Two shapes are named " + fields.name());
            }
            return reference(fields.name());
        }
        return reference("value");
    }

    private Map<String, Object> fields(Shape.Fields fields) {
        Map<String, Object> properties = new LinkedHashMap<>();
        for (Key key : fields.keys()) {
            Map<String, Object> property = map("description", key.description());
            property.putAll(schema(key.shape()));
            if (properties.put(key.name(), property) != null) {
                throw new IllegalStateException(fields.name() + " declares " + key + " twice");
            }
        }
        // Some editors show YAML's merge key to the schema.
        Map<String, Object> merge = map("^<<$", true);
        return map(
                "type",
                List.of("object", "null"),
                "properties",
                properties,
                "patternProperties",
                merge,
                "additionalProperties",
                false);
    }

    private static Map<String, Object> reference(String name) {
        return map("$ref", "#/definitions/" + name);
    }

    private static Map<String, Object> map(Object... keysAndValues) {
        Map<String, Object> map = new LinkedHashMap<>();
        for (int index = 0; index < keysAndValues.length; index += 2) {
            map.put((String) keysAndValues[index], keysAndValues[index + 1]);
        }
        return map;
    }
}

package org.starwright.model.read;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.starwright.model.Connection;
import org.starwright.model.Databases;
import org.starwright.model.ModelObject;
import org.starwright.model.Secrets;
import org.starwright.model.shape.Key;
import org.starwright.model.shape.Shapes;
import org.starwright.model.shape.Value;
import org.starwright.model.yaml.Mapping;
import org.starwright.model.yaml.Node;
import org.starwright.model.yaml.Scalar;
import org.starwright.model.yaml.Sequence;

/** Reads {@code connections} and {@code targets}, and gathers the model's secrets. */
final class DatabasesReader {
    private static final Key URL = new Key("url", Shapes.TEXT, "The JDBC URL.");
    private static final Key USER = new Key("user", Shapes.TEXT, "The user's name.");
    private static final Key PASSWORD = new Key("password", Shapes.TEXT, "The password, best as ${env:NAME}.");
    private static final Key DRIVER =
            new Key("driver", Shapes.TEXT, "The class of a driver in drivers/ that does not announce itself.");
    private static final Key PROPERTIES =
            new Key("properties", Shapes.mapOf(Shapes.TEXT), "Further settings of the driver.");
    private static final Key CONNECTIONS = new Key(
            "connections",
            Shapes.mapOf(Shapes.fields("connection", URL, USER, PASSWORD, DRIVER, PROPERTIES)),
            "Databases, for sources and targets.");

    static final List<Key> KEYS = List.of(CONNECTIONS, TargetReader.TARGETS);

    private DatabasesReader() {}

    static Databases read(Value root, Path project, List<ModelObject> objects) {
        Map<String, Connection> connections = new LinkedHashMap<>();
        for (Value.Named entry : root.entries(CONNECTIONS)) {
            Connection connection = connection(entry, project);
            if (connections.put(connection.name(), connection) != null) {
                throw entry.name().error("'" + connection + "' is named twice.", "Case does not tell names apart.");
            }
        }
        for (Section section : ModelKeys.SECTIONS) {
            for (Value.Named object : root.entries(section.key())) {
                checkConnection(object.value(), connections);
                if (section.key().is(DictionaryReader.SECTION.key())) {
                    object.value().entries().forEach(part -> checkConnection(part.value(), connections));
                }
            }
        }
        Map<String, String> fromEnvironment = new HashMap<>();
        gatherSecrets(root.node(), fromEnvironment);
        return new Databases(
                connections,
                TargetReader.read(root, connections, objects),
                new Secrets(fromEnvironment, connections.values()));
    }

    private static Connection connection(Value.Named entry, Path project) {
        Value body = entry.value();
        Value url = body.require(URL);
        if (!url.text().startsWith("jdbc:")) {
            throw url.error("The URL does not start with 'jdbc:'.", "Write it as jdbc:postgresql://HOST/DATABASE.");
        }
        Map<String, String> properties = new LinkedHashMap<>();
        body.entries(PROPERTIES)
                .forEach(property -> properties.put(
                        property.name().name(), property.value().scalar().text()));
        return new Connection(
                entry.name().object().text(),
                Connection.anchored(url.text(), project),
                body.find(USER).map(Value::text).orElse(null),
                body.find(PASSWORD).map(password -> password.scalar().text()).orElse(null),
                body.find(DRIVER).map(Value::name).orElse(null),
                properties,
                entry.name().position());
    }

    private static void checkConnection(Value rows, Map<String, Connection> connections) {
        rows.find(DatabaseSourceReader.CONNECTION)
                .ifPresent(name -> Databases.named(connections, "connection", name.name(), name.position()));
    }

    private static void gatherSecrets(Node node, Map<String, String> secrets) {
        if (node instanceof Mapping map) {
            for (Mapping.Entry entry : map.entries()) {
                gatherSecrets(entry.value(), secrets);
            }
        } else if (node instanceof Sequence list) {
            for (Node item : list.items()) {
                gatherSecrets(item, secrets);
            }
        } else if (node instanceof Scalar scalar && scalar.isSecret()) {
            secrets.putAll(Variables.secretsIn(scalar));
        }
    }
}

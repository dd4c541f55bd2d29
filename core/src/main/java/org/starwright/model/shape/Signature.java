package org.starwright.model.shape;

import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.StringJoiner;
import org.starwright.model.yaml.Mapping;
import org.starwright.model.yaml.Node;
import org.starwright.model.yaml.Scalar;
import org.starwright.model.yaml.Sequence;

/** The canonical text of what a node says about rows: keys are sorted, and layout and descriptive keys are gone. */
public final class Signature {
    private Signature() {}

    public static String of(Node node, Shape expected) {
        if (node.isNull()) {
            // In a list such as 'nulls', the spelling is what counts.
            return "null:" + node;
        }
        Shape shape = expected.fitting(node).orElseThrow();
        if (node instanceof Scalar scalar) {
            boolean marked =
                    shape instanceof Shape.Text text && text.quotesMatter() && scalar.style() == Scalar.Style.QUOTED;
            return (marked ? "text:" : "")
                    + (scalar.isSecret() ? "sha256:" + hash(scalar.text()) : quote(scalar.text()));
        }
        if (node instanceof Sequence sequence && shape instanceof Shape.ListOf list) {
            StringJoiner items = new StringJoiner(",", "[", "]");
            for (Node item : sequence.items()) {
                items.add(of(item, list.item()));
            }
            return items.toString();
        }
        List<String> entries = new ArrayList<>();
        for (Mapping.Entry entry : ((Mapping) node).entries()) {
            if (shape instanceof Shape.MapOf map) {
                entries.add(quote(entry.name()) + ":" + of(entry.value(), map.value()));
            } else {
                Key key = ((Shape.Fields) shape).key(entry.name()).orElseThrow();
                if (key.affectsRows() && !entry.value().isNull()) {
                    entries.add(key.name() + ":" + of(entry.value(), key.shape()));
                }
            }
        }
        Collections.sort(entries);
        return "{" + String.join(",", entries) + "}";
    }

    private static String quote(String text) {
        return "'" + text.replace("'", "''") + "'";
    }

    private static String hash(String secret) {
        try {
            return HexFormat.of()
                    .formatHex(MessageDigest.getInstance("SHA-256").digest(secret.getBytes(StandardCharsets.UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every Java runtime has SHA-256", e);
        }
    }
}

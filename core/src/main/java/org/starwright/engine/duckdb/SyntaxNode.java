package org.starwright.engine.duckdb;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A part of the syntax tree that DuckDB gives as JSON. A part that is absent is empty. */
record SyntaxNode(@Nullable Object content) {
    SyntaxNode get(String field) {
        return new SyntaxNode(content instanceof Map<?, ?> fields ? fields.get(field) : null);
    }

    /** A single value, in lower case. */
    String text() {
        return content == null ? "" : content.toString().toLowerCase(Locale.ROOT);
    }

    String text(String field) {
        return get(field).text();
    }

    List<SyntaxNode> list(String field) {
        return get(field).parts();
    }

    List<String> texts(String field) {
        return list(field).stream().map(SyntaxNode::text).toList();
    }

    List<String> fields() {
        return content instanceof Map<?, ?> fields
                ? fields.keySet().stream().map(String::valueOf).toList()
                : List.of();
    }

    /** A list's items, or the values of a node's fields. */
    List<SyntaxNode> parts() {
        Collection<?> parts = content instanceof Map<?, ?> fields
                ? fields.values()
                : content instanceof List<?> items ? items : List.of();
        return parts.stream().map(SyntaxNode::new).toList();
    }

    /** This and all that lies within it. */
    Stream<SyntaxNode> walk() {
        return Stream.concat(Stream.of(this), parts().stream().flatMap(SyntaxNode::walk));
    }
}

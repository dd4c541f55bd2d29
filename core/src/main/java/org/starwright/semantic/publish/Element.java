package org.starwright.semantic.publish;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.commons.text.StringEscapeUtils;
import org.jspecify.annotations.Nullable;

/** An XML element, for writing. */
final class Element {
    private final String tag;
    private final StringBuilder attributes = new StringBuilder();
    private final List<Element> children = new ArrayList<>();
    private String text = "";

    Element(String tag) {
        this.tag = tag;
    }

    /** Sets an attribute, unless the value is null. */
    Element set(String name, @Nullable Object value) {
        if (value != null) {
            attributes.append(" %s=\"%s\""
                    .formatted(
                            name,
                            StringEscapeUtils.escapeXml10(value.toString()).replace("\n", "&#10;")));
        }
        return this;
    }

    Element text(String content) {
        text = StringEscapeUtils.escapeXml10(content);
        return this;
    }

    /** Adds a child, and returns it. */
    Element add(String childTag) {
        Element child = new Element(childTag);
        children.add(child);
        return child;
    }

    Element addAll(Collection<Element> more) {
        children.addAll(more);
        return this;
    }

    String print(String indent) {
        String content = children.isEmpty()
                ? text
                : children.stream()
                        .map(child -> child.print(indent + "  "))
                        .collect(Collectors.joining("", "\n", indent));
        return indent + "<" + tag + attributes + (content.isEmpty() ? "/>\n" : ">" + content + "</" + tag + ">\n");
    }
}

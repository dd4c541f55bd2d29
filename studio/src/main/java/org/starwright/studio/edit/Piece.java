package org.starwright.studio.edit;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.MappingStartEvent;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;

/**
 * A YAML node and the characters that spell it. An alias stays an alias.
 *
 * @param end just after its last character, and so before any comment that follows
 * @param value a scalar's text, or an alias's name
 * @param anchor the name by which aliases refer to it; empty if it has none
 */
record Piece(Kind kind, int start, int end, boolean isFlow, String value, String anchor, List<Child> children) {
    enum Kind {
        SCALAR,
        ALIAS,
        MAP,
        LIST
    }

    /** A map's entry, or without a key a list's item. */
    record Child(@Nullable Piece key, Piece value) {
        int start() {
            return key == null ? value.start() : key.start();
        }

        String name() {
            return key == null ? "" : key.value();
        }
    }

    /** The document of a text that is known to parse. Empty if it has only comments. */
    static Optional<Piece> parse(String text) {
        LoadSettings settings = LoadSettings.builder()
                .setBufferSize(text.length() + 1)
                .setCodePointLimit(Integer.MAX_VALUE)
                .build();
        Reader reader = new Reader(text, new Parse(settings).parseString(text).iterator());
        while (reader.events.hasNext()) {
            if (reader.events.next() instanceof NodeEvent event) {
                return Optional.of(reader.read(event)).filter(root -> root.start < root.end);
            }
        }
        return Optional.empty();
    }

    boolean isBlock() {
        return !isFlow && (kind == Kind.MAP || kind == Kind.LIST);
    }

    boolean isAbsent() {
        return kind == Kind.SCALAR && (start == end || (isFlow && value.matches("~|null|Null|NULL")));
    }

    Child last() {
        return children.get(children.size() - 1);
    }

    /** Where the entry of that name stands, in any case if none is spelt so; else -1. */
    int indexOf(String name) {
        return indexOf(children.stream().map(Child::name).toList(), name);
    }

    static int indexOf(List<String> names, String name) {
        return names.contains(name)
                ? names.indexOf(name)
                : IntStream.range(0, names.size())
                        .filter(index -> names.get(index).equalsIgnoreCase(name))
                        .findFirst()
                        .orElse(-1);
    }

    private static final class Reader {
        private final String text;
        private final Iterator<Event> events;
        private int codePoints;
        private int characters;

        Reader(String text, Iterator<Event> events) {
            this.text = text;
            this.events = events;
        }

        Piece read(NodeEvent event) {
            int start = offset(event.getStartMark());
            String anchor = event.getAnchor().map(Object::toString).orElse("");
            if (event instanceof AliasEvent) {
                return new Piece(Kind.ALIAS, start, offset(event.getEndMark()), true, anchor, "", List.of());
            }
            if (event instanceof ScalarEvent scalar) {
                int end = offset(event.getEndMark());
                while (end > start && Character.isWhitespace(text.charAt(end - 1)) && !scalar.isPlain()) {
                    end--;
                }
                // Spaces at the end of a block's last line belong to its text.
                while ((scalar.isLiteral() || scalar.isFolded())
                        && end < text.length()
                        && " \t".indexOf(text.charAt(end)) >= 0) {
                    end++;
                }
                return new Piece(Kind.SCALAR, start, end, scalar.isPlain(), scalar.getValue(), anchor, List.of());
            }
            boolean isMap = event instanceof MappingStartEvent;
            List<Child> children = new ArrayList<>();
            Event next = events.next();
            for (; !(next instanceof CollectionEndEvent); next = events.next()) {
                Piece first = read((NodeEvent) next);
                children.add(isMap ? new Child(first, read((NodeEvent) events.next())) : new Child(null, first));
            }
            boolean isFlow = ((CollectionStartEvent) event).isFlow();
            int end = isFlow
                    ? offset(next.getEndMark())
                    : children.get(children.size() - 1).value().end();
            return new Piece(isMap ? Kind.MAP : Kind.LIST, start, end, isFlow, "", anchor, children);
        }

        /** The parser counts code points. */
        private int offset(Optional<Mark> mark) {
            int index = mark.orElseThrow().getIndex();
            characters = text.offsetByCodePoints(characters, index - codePoints);
            codePoints = index;
            return characters;
        }
    }
}

package org.starwright.model.yaml;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;
import org.starwright.error.Position;
import org.starwright.error.StarwrightException;

/** Turns the composer's graph into a tree, with aliases and {@code <<} written out. */
final class TreeBuilder {
    private static final Set<String> NULLS = Set.of("", "~", "null", "Null", "NULL");
    private static final String MERGE_KEY = "<<";

    private final TextFile file;
    private final Budget budget;

    TreeBuilder(TextFile file, Budget budget) {
        this.file = file;
        this.budget = budget;
    }

    Node build(org.snakeyaml.engine.v2.nodes.Node node, int depth) {
        Position position = Yaml.position(file.name(), node.getStartMark());
        if (!node.getTag().getValue().startsWith(Tag.PREFIX)) {
            throw StarwrightException.model(
                    position,
                    "YAML reads '" + node.getTag().getValue() + "' as a tag, and a model has none.",
                    "Put a value that starts with '!' in quotes.");
        }
        if (node instanceof ScalarNode scalar) {
            budget.spend(scalar.getValue().length(), position);
            return new Scalar(scalar.getValue(), style(scalar), position);
        }
        budget.spend(0, position);
        BoundedParser.checkDepth(depth, position);
        if (node instanceof MappingNode mapping) {
            return mapping(mapping, depth, position);
        }
        List<Node> items = new ArrayList<>();
        for (var item : ((SequenceNode) node).getValue()) {
            items.add(build(item, depth + 1));
        }
        return new Sequence(List.copyOf(items), position);
    }

    private static Scalar.Style style(ScalarNode scalar) {
        if (!scalar.isPlain() || (!scalar.isResolved() && scalar.getTag().equals(Tag.STR))) {
            return Scalar.Style.QUOTED;
        }
        return NULLS.contains(scalar.getValue()) ? Scalar.Style.NULL : Scalar.Style.PLAIN;
    }

    private Mapping mapping(MappingNode mapping, int depth, Position position) {
        Map<String, Mapping.Entry> entries = new LinkedHashMap<>();
        Map<String, Position> written = new HashMap<>();
        NodeTuple previous = null;
        for (NodeTuple tuple : mapping.getValue()) {
            if (!(build(tuple.getKeyNode(), depth + 1) instanceof Scalar key)) {
                throw StarwrightException.model(
                        Yaml.position(file.name(), tuple.getKeyNode().getStartMark()),
                        "A key must be a name, not a list or a map.",
                        "Put a value that starts with '{' or '[' in quotes.");
            }
            if (previous != null) {
                refuseSplitValue(previous, tuple, key);
            }
            previous = tuple;
            Node value = build(tuple.getValueNode(), depth + 1);
            if (key.text().equals(MERGE_KEY) && key.style() == Scalar.Style.PLAIN) {
                inherit(value, entries);
                continue;
            }
            Position first = written.put(key.text(), key.position());
            if (first != null) {
                throw StarwrightException.model(
                        key.position(),
                        "The key '" + key + "' is a duplicate: it already stands at " + first + ".",
                        "Join the two, or rename one.");
            }
            entries.put(key.text(), new Mapping.Entry(key, value));
        }
        return new Mapping(List.copyOf(entries.values()), position);
    }

    private static void inherit(Node merged, Map<String, Mapping.Entry> entries) {
        for (Node parent : merged instanceof Sequence list ? list.items() : List.of(merged)) {
            if (!(parent instanceof Mapping map)) {
                throw StarwrightException.model(
                        parent.position(), "'<<' takes a map or a list of maps.", "Write it as '<<: *anchor'.");
            }
            map.entries().forEach(entry -> entries.putIfAbsent(entry.name(), entry));
        }
    }

    /** YAML reads {@code { type: decimal(12,2) }} as the value {@code decimal(12} and a bare key {@code 2)}. */
    private static void refuseSplitValue(NodeTuple previous, NodeTuple tuple, Scalar key) {
        if (previous.getValueNode() instanceof ScalarNode before && before.isPlain() && lacksColon(tuple)) {
            String whole = before.getValue() + "," + key;
            throw StarwrightException.model(
                    key.position(),
                    "Inside { } YAML splits '" + whole + "' at the comma.",
                    "Quote the whole value, as in \"" + whole + "\", or give '" + key + "' a colon and a value.");
        }
    }

    private static boolean lacksColon(NodeTuple tuple) {
        if (!(tuple.getValueNode() instanceof ScalarNode value
                && value.isPlain()
                && value.getValue().isEmpty())) {
            return false;
        }
        // An empty value is marked just after its colon, if it has one.
        return value.getAnchor().isEmpty()
                && value.getStartMark()
                        .filter(mark -> mark.getPointer() > 0 && mark.getBuffer()[mark.getPointer() - 1] != ':')
                        .isPresent();
    }
}

package org.starwright.studio.task;

import java.util.Collection;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One thing to pick. Neighbours of one group stand under its name. */
public record Option(String value, String label, String group) {
    static Option of(String value, String label) {
        return new Option(value, label, "");
    }

    static List<Option> of(Collection<String> values) {
        return values.stream().map(value -> of(value, value)).toList();
    }

    /** Values that each are followed by their label. */
    static List<Option> labelled(String... pairs) {
        return IntStream.range(0, pairs.length / 2)
                .mapToObj(pair -> of(pairs[2 * pair], pairs[2 * pair + 1]))
                .toList();
    }

    static List<Option> grouped(String group, String prefix, Collection<String> names) {
        return names.stream()
                .map(name -> new Option(prefix + name, name, group))
                .toList();
    }

    static List<Option> join(List<Option> first, List<Option> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }

    /** The same after a choice of none. */
    static List<Option> orNone(String label, List<Option> options) {
        return join(labelled("", label), options);
    }
}

package org.starwright.studio.diagram;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Boxes and the arrows between them, which run from left to right. */
public final class Diagram {
    private final Map<Object, Integer> numbers = new HashMap<>();
    private final List<Box> boxes = new ArrayList<>();
    private final Set<Layout.Arrow> arrows = new LinkedHashSet<>();

    public void add(Object identity, Box box) {
        if (numbers.putIfAbsent(identity, boxes.size()) == null) {
            boxes.add(box);
        }
    }

    /** Does nothing unless both have been added. */
    public void connect(Object from, Object to) {
        Integer start = numbers.get(from);
        Integer end = numbers.get(to);
        if (start != null && end != null) {
            arrows.add(new Layout.Arrow(start, end));
        }
    }

    public List<Box> boxes() {
        return boxes;
    }

    public Layout layout() {
        return Layouts.of(
                boxes.stream()
                        .map(box -> new Layout.Point(box.width(), box.height()))
                        .toList(),
                List.copyOf(arrows));
    }
}

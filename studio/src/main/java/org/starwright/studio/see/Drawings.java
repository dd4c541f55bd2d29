package org.starwright.studio.see;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.starwright.report.Outline;
import org.starwright.report.Outline.Entry;
import org.starwright.report.Outline.Place;
import org.starwright.studio.diagram.Box;
import org.starwright.studio.diagram.Diagram;
import org.starwright.studio.web.Links;
import org.starwright.studio.web.Words;

/** The diagrams of a project. */
public final class Drawings {
    /** A larger flow leaves out its sources and targets, which each object's own page shows. */
    private static final int MOST_WITH_SOURCES = 40;

    private static final int MOST_MEASURES = 12;

    private Drawings() {}

    static Diagram flow(Outline outline) {
        return flow(outline.objects(), entry -> outline.objects().size() <= MOST_WITH_SOURCES, "");
    }

    /** An object with all that it needs and all that needs it, however indirectly. */
    static Diagram flowThrough(Outline outline, Entry centre) {
        List<Entry> related = outline.related(centre.name());
        return flow(related, entry -> related.size() <= MOST_WITH_SOURCES, centre.name());
    }

    /** An object between what it needs and what needs it. */
    static Diagram surroundings(Outline outline, Entry centre) {
        List<Entry> near = outline.objects().stream()
                .filter(entry -> entry.equals(centre)
                        || centre.needs().contains(entry.name())
                        || entry.needs().contains(centre.name()))
                .toList();
        return flow(near, centre::equals, centre.name());
    }

    private static Diagram flow(List<Entry> entries, Predicate<Entry> withEnds, String chosen) {
        Diagram diagram = new Diagram();
        entries.forEach(entry -> diagram.add(
                entry.name(), box(entry, entry.name(), List.of(), entry.name().equals(chosen))));
        for (Entry entry : entries) {
            entry.needs().forEach(need -> diagram.connect(need, entry.name()));
            if (withEnds.test(entry)) {
                Stream.ofNullable(entry.source())
                        .map(source -> new Box(source, List.of(), "outside", null))
                        .forEach(source -> {
                            diagram.add(source, source);
                            diagram.connect(source, entry.name());
                        });
                for (String name : entry.targets()) {
                    Box target = new Box(name, List.of("target"), "outside", null);
                    diagram.add(target, target);
                    diagram.connect(entry.name(), target);
                }
            }
        }
        return diagram;
    }

    /** The fact stands between the two halves of its links. */
    static Diagram star(Outline outline, Entry fact) {
        Diagram diagram = new Diagram();
        List<String> measures = new ArrayList<>(fact.measures().stream()
                .limit(MOST_MEASURES)
                .map(name -> "• " + name)
                .toList());
        if (fact.measures().size() > MOST_MEASURES) {
            measures.add("and " + (fact.measures().size() - MOST_MEASURES) + " more");
        }
        diagram.add(fact.name(), box(fact, fact.name(), measures, true));
        for (int index = 0; index < fact.links().size(); index++) {
            Outline.Link link = fact.links().get(index);
            String title =
                    link.name().equals(link.dimension()) ? link.name() : link.name() + " (" + link.dimension() + ")";
            diagram.add(
                    link,
                    box(outline.object(link.dimension()), title, List.of("by " + String.join(", ", link.by())), false));
            if (index % 2 == 0) {
                diagram.connect(link, fact.name());
            } else {
                diagram.connect(fact.name(), link);
            }
        }
        return diagram;
    }

    static Diagram lineage(Outline outline, Place column) {
        Diagram diagram = new Diagram();
        diagram.add(column, box(outline, column, " chosen"));
        for (Outline.Flow flow : outline.lineage(column)) {
            diagram.add(flow.from(), box(outline, flow.from(), ""));
            diagram.add(flow.to(), box(outline, flow.to(), ""));
            diagram.connect(flow.from(), flow.to());
        }
        return diagram;
    }

    private static Box box(Outline outline, Place place, String emphasis) {
        boolean isWhole = place.column().isEmpty();
        String title = isWhole ? place.holder() : place.column();
        List<String> lines = List.of(isWhole ? "as a whole" : "of " + place.holder());
        return place.isSource()
                ? new Box(title, lines, "outside", null)
                : new Box(
                        title,
                        lines,
                        outline.object(place.holder()).kind() + emphasis,
                        isWhole ? Links.object(place.holder()) : Links.lineage(place.holder(), place.column()));
    }

    private static Box box(Entry entry, String title, List<String> details, boolean chosen) {
        Long rows = entry.description().rows();
        List<String> lines = new ArrayList<>();
        lines.add(entry.kind() + (rows == null ? "" : " · " + Words.count(rows, "row")));
        if (entry.state() != Outline.State.CURRENT) {
            lines.add(entry.state().label());
        }
        lines.addAll(details);
        return new Box(
                title,
                lines,
                entry.kind() + " " + tone(entry.state()) + (chosen ? " chosen" : ""),
                Links.object(entry.name()));
    }

    /** The CSS class of a state. */
    public static String tone(Outline.State state) {
        return switch (state) {
            case CURRENT -> "good";
            case NOT_STORED -> "";
            case FILES_CHANGED, MODEL_CHANGED, NOT_LOADED -> "warning";
        };
    }
}

package org.starwright.studio.task;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A form that is laid out as it is read: a task asks for each value in turn, so a picker can depend on the last. */
public final class Form {
    /** The name under which a page returns the version of the model that it showed. */
    static final String VERSION = "version";

    /** These are pressed, or may hold a password. */
    private static final Set<String> NEVER_KEPT = Set.of(VERSION, "do", "token", "connect", "url", "variable");

    private final Map<String, List<String>> sent;
    private final List<Section> sections = new ArrayList<>();
    private final Map<String, List<Option>> suggestions = new LinkedHashMap<>();
    private final Map<String, List<String>> kept = new LinkedHashMap<>();
    private List<Control> filling = new ArrayList<>();

    /** Some controls, and below them perhaps a table of more. */
    public record Section(
            String title, String hint, List<Control> controls, List<String> headings, List<List<Control>> rows) {
        /** Whether each row starts with a box to tick. */
        public boolean hasTicks() {
            return rows.size() > 1 && rows.get(0).get(0).kind() == Control.Kind.FLAG;
        }
    }

    Form(Map<String, List<String>> sent) {
        this.sent = sent;
    }

    /** A name for a control that starts afresh whenever one of the things that it depends on changes. */
    static String name(String stem, Object... dependencies) {
        return stem + "-"
                + UUID.nameUUIDFromBytes(List.of(dependencies).toString().getBytes(StandardCharsets.UTF_8));
    }

    void section(String title, String hint) {
        filling = new ArrayList<>();
        sections.add(new Section(title, hint, filling, new ArrayList<>(), new ArrayList<>()));
    }

    /** Starts a row of the section's table, into which the next controls go. */
    void row(List<String> headings) {
        Section section = sections.get(sections.size() - 1);
        section.headings().clear();
        section.headings().addAll(headings);
        filling = new ArrayList<>();
        section.rows().add(filling);
    }

    Control field(String name, String label) {
        Control control = new Control(name, label, sent.get(name));
        filling.add(control);
        return control;
    }

    /** What was sent under a name, whether or not it has a control. */
    String sent(String name) {
        return new Control(name, "", sent.get(name)).entered("");
    }

    /** Whether a box was ticked, be it laid out again or not. */
    boolean wasTicked(String name) {
        return new Control(name, "", sent.get(name)).flag(false);
    }

    /** Carries a value to the next request unseen. */
    String keep(String name, String value) {
        return field(name, "").show(Control.Kind.HIDDEN, value);
    }

    /** Carries along what was sent for the controls that a failure has kept from being laid out. */
    void keepTheRest() {
        Set<String> shown = controls().map(Control::name).collect(Collectors.toSet());
        sent.forEach((name, values) -> {
            if (!shown.contains(name) && !NEVER_KEPT.contains(name)) {
                kept.put(name, values);
            }
        });
    }

    void words(String text) {
        field("", text);
    }

    void link(Link link, String description) {
        field("", link.label()).hint(description).show(Control.Kind.LINK, link.address());
    }

    void suggest(String list, List<Option> options) {
        suggestions.put(list, options);
    }

    /** The labels of the required controls that are empty. */
    List<String> missing() {
        return controls().filter(Control::isMissing).map(Control::label).toList();
    }

    Stream<Control> controls() {
        return sections.stream()
                .flatMap(section -> Stream.concat(
                        section.controls().stream(), section.rows().stream().flatMap(List::stream)));
    }

    public Map<String, List<String>> kept() {
        return kept;
    }

    public List<Section> sections() {
        return sections;
    }

    public Map<String, List<Option>> suggestions() {
        return suggestions;
    }
}

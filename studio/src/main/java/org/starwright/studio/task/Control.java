package org.starwright.studio.task;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One input of a form. The method that says what kind it is returns what the user has entered. */
public final class Control {
    /** How it is shown. */
    public enum Kind {
        TEXT,
        LINES,
        DATE,
        CHOICE,
        FLAG,
        SEVERAL,
        UPLOAD,
        BUTTON,
        HIDDEN,
        WORDS,
        LINK
    }

    private final String name;
    private final String label;
    private final @Nullable List<String> sent;
    private Kind kind = Kind.WORDS;
    private String hint = "";
    private String placeholder = "";
    private String suggestions = "";
    private boolean required;
    private List<String> values = List.of();
    private List<Option> options = List.of();

    /** Nothing is sent for a control that the user has not seen yet. */
    Control(String name, String label, @Nullable List<String> sent) {
        this.name = name;
        this.label = label;
        this.sent = sent;
    }

    Control hint(String sentence) {
        hint = sentence;
        return this;
    }

    Control required() {
        required = true;
        return this;
    }

    /** Offers a list of the form's while the user types. */
    Control suggesting(String list) {
        suggestions = list;
        return this;
    }

    /** A line of text, for which the fallback stands while it is empty. */
    String text(String fallback) {
        placeholder = fallback;
        return filled("").isEmpty() ? fallback : value();
    }

    /** A line of text that starts out as this. */
    String filled(String initial) {
        return show(Kind.TEXT, entered(initial));
    }

    String lines() {
        return show(Kind.LINES, entered("").replace("\r\n", "\n"));
    }

    String date(String initial) {
        return show(Kind.DATE, entered(initial));
    }

    /** One of the options: the user's, or else the preferred one, or else none if it is required, or else the first. */
    String choice(List<Option> offered, String preferred) {
        Optional<String> picked = Stream.of(entered(preferred), preferred)
                .flatMap(wanted -> offered.stream()
                        .map(Option::value)
                        .filter(value -> value.strip().equals(wanted.strip())))
                .findFirst();
        options = picked.isEmpty() && (required || offered.isEmpty())
                ? Option.orNone(offered.isEmpty() ? "There is none" : "Choose…", offered)
                : offered;
        return show(Kind.CHOICE, picked.orElse(options.get(0).value()));
    }

    boolean flag(boolean initial) {
        return !show(Kind.FLAG, (sent == null ? initial : sent.contains("on")) ? "on" : "")
                .isEmpty();
    }

    List<String> several(List<Option> offered, Collection<String> initial) {
        kind = Kind.SEVERAL;
        options = offered;
        values = offered.stream()
                .map(Option::value)
                .filter((sent == null ? initial : sent)::contains)
                .toList();
        return values;
    }

    /** Takes files into the project. The first is then picked in the control of that name, if there is one. */
    void upload(String picker) {
        show(Kind.UPLOAD, picker);
    }

    /** Whether it has just been pressed. */
    boolean button() {
        kind = Kind.BUTTON;
        return sent != null;
    }

    String entered(String initial) {
        return sent == null || sent.isEmpty() ? initial : sent.get(0).strip();
    }

    String show(Kind shown, String value) {
        kind = shown;
        values = value.isEmpty() ? List.of() : List.of(value);
        return value;
    }

    /** Keeps what was typed out of the answer. */
    void withhold() {
        required = false;
        values = List.of();
    }

    boolean isMissing() {
        return required && values.isEmpty() && placeholder.isEmpty();
    }

    public Kind kind() {
        return kind;
    }

    public String name() {
        return name;
    }

    public String id() {
        return "field-" + name;
    }

    public String label() {
        return label;
    }

    public String hint() {
        return hint;
    }

    public String placeholder() {
        return placeholder;
    }

    public String suggestions() {
        return suggestions;
    }

    public String value() {
        return values.isEmpty() ? "" : values.get(0);
    }

    public boolean has(Option option) {
        return kind == Kind.CHOICE ? value().equals(option.value()) : values.contains(option.value());
    }

    /** The options by their group's name, which may be empty. */
    public Map<String, List<Option>> groups() {
        return options.stream().collect(Collectors.groupingBy(Option::group, LinkedHashMap::new, Collectors.toList()));
    }
}

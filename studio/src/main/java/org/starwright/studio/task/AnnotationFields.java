package org.starwright.studio.task;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.starwright.model.Annotation;
import org.starwright.model.Annotation.Action;
import org.starwright.model.Definition;
import org.starwright.model.Measure;

/** The controls for one annotation, which depend on its action. */
final class AnnotationFields {
    static final List<Option> TIME_LEVELS = Option.orNone(
            "None",
            Option.of(List.of(
                    "years", "half_years", "quarters", "months", "weeks", "days", "hours", "minutes", "seconds")));
    private static final List<Option> PLACES = Option.orNone(
            "None",
            Option.of(List.of(
                    "continent", "country", "territory", "state", "county", "city", "postal_code", "location")));

    private final Form form;
    private final Annotated owner;
    private final Definition whole;
    private final Map<String, Object> present;
    private final List<Option> fields;
    private final Settings settings = new Settings();

    /** The annotation is null for a new one. */
    AnnotationFields(Form form, Annotated owner, Definition whole, @Nullable Annotation annotation) {
        this.form = form;
        this.owner = owner;
        this.whole = whole;
        this.present = annotation == null ? Map.of() : Annotated.settings(annotation);
        this.fields = Option.of(owner.bench().outputs(whole.providerOrName()));
    }

    /** The annotation as the model is to spell it; empty while no kind is chosen. */
    Map<String, Object> ask() {
        List<Option> actions = present.isEmpty()
                ? owner.isModel()
                        ? Option.labelled(
                                "measure",
                                "Measure",
                                "calculated",
                                "Calculated measure",
                                "attribute",
                                "Attribute",
                                "link",
                                "Link to a shared dimension")
                        : Option.labelled("attribute", "Attribute", "key", "Key")
                : Option.of(List.of(initial("action")));
        String kind =
                control("action", "Kind").choice(present.isEmpty() ? Option.orNone("Choose…", actions) : actions, "");
        if (kind.isEmpty()) {
            return Map.of();
        }
        Action action = Action.valueOf(kind.toUpperCase(Locale.ROOT));
        if (action != Action.CALCULATED) {
            boolean optional = action == Action.MEASURE;
            pick("field", "Field", optional ? Option.orNone("None: count the rows", fields) : fields, !optional);
        }
        settings.and("action", action.word());
        if (action == Action.CALCULATED
                || (action == Action.MEASURE && !settings.map().containsKey("field"))) {
            settings.and("name", control("name", "Name").required().filled(initial("name")));
        } else if (action != Action.KEY) {
            type("name", "Name", "What analysts call it. Empty for the field's name.");
        }
        switch (action) {
            case ATTRIBUTE -> askAttribute();
            case MEASURE -> askMeasure();
            case CALCULATED ->
                settings.and(
                        "formula",
                        control("formula", "Formula")
                                .required()
                                .hint("Such as [Revenue] / [Units].")
                                .filled(initial("formula")));
            case LINK -> pick("shared", "Shared dimension", LinkTask.sharedDimensions(owner.bench()), true);
            case KEY -> List.of("name", "dimension").forEach(key -> settings.and(key, initial(key)));
        }
        if (action != Action.KEY && action != Action.LINK) {
            type("format", "Format", "Such as #,##0.00.");
            flag("hidden", "Hidden from other tools' lists");
        }
        type("description", "Description", "");
        return settings.map();
    }

    private void askAttribute() {
        List<String> attributes = whole.annotations().stream()
                .filter(other -> other.action() == Action.ATTRIBUTE)
                .map(Annotation::name)
                .distinct()
                .toList();
        if (owner.isModel()) {
            type("dimension", "Dimension", "Groups the model's own attributes.");
        }
        pick("parent", "Parent", Option.orNone("None", Option.of(attributes)), false);
        type("hierarchy", "Hierarchy", "Names the chain of parents.");
        pick("ordinal", "Sorted by", Option.orNone("Its own values", fields), false);
        pick("time", "Time level", TIME_LEVELS, false);
        if (pick("geo", "Kind of place", PLACES, false).equals("location")) {
            pick("latitude", "Latitude", fields, true);
            pick("longitude", "Longitude", fields, true);
        }
        flag("unique", "Each value has one parent");
    }

    private void askMeasure() {
        List<String> aggregates = settings.map().containsKey("field")
                ? Stream.of(Measure.Aggregate.values())
                        .map(aggregate -> aggregate.name().toLowerCase(Locale.ROOT))
                        .toList()
                : List.of("count");
        settings.and(
                "aggregate",
                form.field(Form.name("aggregate", present, aggregates), "Aggregate")
                        .choice(Option.of(aggregates), initial("aggregate")));
        type("where", "Only rows where", "Optional SQL.");
        pick(
                "over_time",
                "Over time",
                Option.labelled("", "It adds up", "last", "It is a balance: the last date counts"),
                false);
    }

    private String pick(String key, String label, List<Option> options, boolean required) {
        String initial = initial(key);
        Control control = required ? control(key, label).required() : control(key, label);
        boolean offered = initial.isEmpty()
                || options.stream().anyMatch(option -> option.value().equals(initial));
        String value = control.choice(offered ? options : Option.join(options, Option.of(List.of(initial))), initial);
        settings.and(key, value);
        return value;
    }

    private void type(String key, String label, String hint) {
        settings.and(key, control(key, label).hint(hint).filled(initial(key)));
    }

    private void flag(String key, String label) {
        boolean value = control(key, label).flag(initial(key).equals("true"));
        // An inherited 'true' is only undone by a stated 'false'.
        settings.and(key, value || present.containsKey(key) ? value : "");
    }

    private Control control(String key, String label) {
        return form.field(Form.name(key, owner.name(), present), label);
    }

    private String initial(String key) {
        return present.getOrDefault(key, "").toString();
    }
}

package org.starwright.studio.task;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.starwright.api.ModelDraft;
import org.starwright.model.Annotation;
import org.starwright.semantic.Sentences;
import org.starwright.studio.edit.Change;

/** Creates a shared dimension, new or from a stored one, and perhaps links it to a model. */
final class SharedDimensionTask implements Task {
    private static final List<String> HEADINGS = List.of("Use", "Field", "Attribute name", "Under", "Time level");

    @Override
    public Supplier<Proposal> fill(Form form, Workbench bench) {
        form.section(
                "The shared dimension", "A run stores it in the metastore, where models and other projects find it.");
        String name = form.field("name", "Name").required().text("");
        Map<String, Supplier<ModelDraft.Annotated>> bases = bases(bench);
        String basedOn = form.field("base", "Based on")
                .choice(Option.orNone("Nothing: start afresh", Option.of(bases.keySet())), "");
        Optional<ModelDraft.Annotated> base =
                Optional.ofNullable(bases.get(basedOn)).map(Supplier::get);
        String inherited =
                base.map(found -> found.definition().providerOrName()).orElse("");
        String provider = form.field(Form.name("provider", basedOn), "Provider")
                .required()
                .hint("The object that holds its rows.")
                .choice(bench.objects(object -> object.header().stored()), inherited);
        String description = form.field("description", "Description").text("");
        base.ifPresent(found -> {
            form.section("Taken from " + basedOn, "Each can be edited or deleted once this is saved.");
            found.description().annotations().forEach(entry -> {
                form.row(List.of("Summary"));
                form.words(entry.summary());
            });
        });
        if (provider.isEmpty()) {
            return Task.unfinished();
        }
        List<String> fields = bench.outputs(provider);
        form.section(
                base.isEmpty() ? "Fields" : "Further fields",
                "Each field that is used becomes an attribute. Attributes under each other form a hierarchy.");
        Control marking = form.field(Form.name("key", provider, basedOn), "Key").hint("It differs in every row.");
        String key = base.isPresent()
                ? marking.choice(Option.orNone("That of " + basedOn, Option.of(fields)), "")
                : marking.required().choice(Option.of(fields), likelyKey(bench, provider, fields));
        List<Map<String, Object>> annotations = new ArrayList<>();
        if (!key.isEmpty()) {
            annotations.add(Settings.of("field", key).and("action", "key").map());
        }
        annotations.addAll(askAttributes(
                form, bench, provider, base.map(found -> found.definition().annotations())));

        form.section("Link it to a model", "This can also follow later.");
        LinkTask.Linking linking = LinkTask.ask(form, bench, name, provider, key, false);
        return () -> {
            Change change = bench.change()
                    .add(
                            Annotated.DIMENSIONS,
                            name,
                            Settings.of("based_on", basedOn)
                                    .unless(inherited, "provider", provider)
                                    .and("description", description)
                                    .and("annotations", annotations)
                                    .map());
            linking.edit().accept(change);
            return new Proposal("Created the shared dimension " + name + ".")
                    .changing(change)
                    .about(List.of(provider))
                    .then(Link.toTask("Edit the annotations", "annotations", "of", name))
                    .then(
                            linking.model().isEmpty()
                                    ? Link.toTask("Link it to a model", "link", "shared", name)
                                    : Link.toTask("Publish", "publish", "model", linking.model()));
        };
    }

    /** The project's own shared dimensions, and the others in the metastore. */
    private static Map<String, Supplier<ModelDraft.Annotated>> bases(Workbench bench) {
        Map<String, Supplier<ModelDraft.Annotated>> bases = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        Annotated.dimensions(bench).forEach(own -> bases.put(own.name(), own::resolved));
        bench.metastore()
                .all()
                .forEach(stored -> bases.putIfAbsent(
                        stored.definition().name().text(),
                        () -> new ModelDraft.Annotated(stored.definition(), Sentences.of(stored))));
        return bases;
    }

    /** A business key repeats in a dimension's versions, and is null in its unknown member. */
    private static String likelyKey(Workbench bench, String provider, List<String> fields) {
        List<String> key = bench.key(provider);
        return Workbench.first(fields, provider + "_key", key.size() == 1 ? key.get(0) : "", "id", provider + "_id");
    }

    private static List<Map<String, Object>> askAttributes(
            Form form, Workbench bench, String provider, Optional<List<Annotation>> base) {
        Map<String, String> names = new LinkedHashMap<>();
        base.orElse(List.of()).stream()
                .filter(annotation -> annotation.action() == Annotation.Action.ATTRIBUTE)
                .forEach(attribute ->
                        names.put(Objects.toString(attribute.text(Annotation.Option.FIELD), ""), attribute.name()));
        List<String> fields = bench.outputs(provider).stream()
                .filter(field -> !names.containsKey(field))
                .toList();
        List<String> usual =
                base.isPresent() ? List.of() : bench.inputs(provider).isEmpty() ? fields : bench.inputs(provider);
        List<Option> parents = Option.orNone(
                "Nothing",
                Option.of(
                        Stream.concat(names.keySet().stream(), fields.stream()).toList()));
        record Attribute(String field, String parent, String time) {}
        List<Attribute> attributes = new ArrayList<>();
        for (String field : fields) {
            form.row(HEADINGS);
            boolean used = form.field(Form.name("use", provider, field, base.isPresent()), "Use " + field)
                    .flag(usual.contains(field));
            form.words(field);
            String name = form.field(Form.name("name", provider, field), "Attribute name of " + field)
                    .text(field);
            String parent = form.field(Form.name("parent", provider, field), "Put " + field + " under")
                    .choice(
                            parents.stream()
                                    .filter(other -> !other.value().equals(field))
                                    .toList(),
                            "");
            String time = form.field(Form.name("time", provider, field), "Time level of " + field)
                    .choice(AnnotationFields.TIME_LEVELS, "");
            if (used) {
                names.put(field, name);
                attributes.add(new Attribute(field, parent, time));
            }
        }
        return attributes.stream()
                .map(attribute -> Settings.of("field", attribute.field())
                        .and("action", "attribute")
                        .unless(attribute.field(), "name", names.getOrDefault(attribute.field(), ""))
                        .and("parent", names.getOrDefault(attribute.parent(), attribute.parent()))
                        .and("time", attribute.time())
                        .map())
                .toList();
    }
}

package org.starwright.studio.task;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.starwright.model.Annotation;
import org.starwright.model.Definition;
import org.starwright.model.Table;
import org.starwright.model.View;
import org.starwright.studio.edit.Change;

/** Links a shared dimension to a model, which may be a new one. */
final class LinkTask implements Task {
    private static final String EXISTING = "model:";
    private static final String NEW = "new:";

    /** The edit, and the name of the model that it links; empty if it links none. */
    record Linking(String model, Consumer<Change> edit) {}

    @Override
    public Supplier<Proposal> fill(Form form, Workbench bench) {
        form.section("The link", "");
        String shared = form.field("shared", "Shared dimension").required().choice(sharedDimensions(bench), "");
        if (shared.isEmpty()) {
            return Task.unfinished();
        }
        Optional<Definition> own = Annotated.named(Annotated.dimensions(bench), shared)
                .map(found -> found.resolved().definition());
        String key = own.stream()
                .flatMap(definition -> definition.annotations().stream())
                .filter(annotation -> annotation.action() == Annotation.Action.KEY)
                .flatMap(annotation -> Stream.ofNullable(annotation.text(Annotation.Option.FIELD)))
                .findFirst()
                .orElse("");
        Linking linking =
                ask(form, bench, shared, own.map(Definition::providerOrName).orElse(""), key, true);
        return () -> {
            Change change = bench.change();
            linking.edit().accept(change);
            return new Proposal("Linked %s to the model %s.".formatted(shared, linking.model()))
                    .changing(change)
                    .then(Link.toTask("Publish", "publish", "model", linking.model()))
                    .then(Link.toTask("Edit the model's annotations", "annotations", "of", EXISTING + linking.model()));
        };
    }

    static List<Option> sharedDimensions(Workbench bench) {
        List<String> foreign = bench.metastore().all().stream()
                .filter(bench.metastore()::isForeign)
                .map(stored -> stored.definition().name().text())
                .toList();
        return Option.join(
                Option.grouped("This project's", "", Annotated.names(Annotated.dimensions(bench))),
                Option.grouped("Other projects'", "", foreign));
    }

    /** Asks for the model and its field. The shared dimension's provider and key suggest the field. */
    static Linking ask(Form form, Workbench bench, String shared, String members, String key, boolean required) {
        List<Annotated> models = Annotated.models(bench);
        List<String> providers = bench
                .objects(object -> object.header().stored() && (object instanceof Table || object instanceof View))
                .stream()
                .map(Option::value)
                .toList();
        List<Option> options = Option.join(
                Option.grouped("Models", EXISTING, Annotated.names(models)),
                Option.grouped("A new model over", NEW, providers));
        Control picker = form.field("model", "Model");
        String chosen = required
                ? picker.required()
                        .choice(options, options.size() == 1 ? options.get(0).value() : "")
                : picker.choice(Option.orNone("None for now", options), "");
        if (chosen.isEmpty()) {
            return new Linking("", change -> {});
        }
        String picked = chosen.substring(chosen.indexOf(':') + 1);
        Optional<Annotated> existing = Annotated.named(models, picked).filter(model -> chosen.startsWith(EXISTING));
        String provider =
                existing.map(model -> model.written().providerOrName()).orElse(picked);
        List<String> fields = bench.outputs(provider);
        String field = form.field(Form.name("link_field", chosen, members), "The model's field")
                .required()
                .hint("It holds the shared dimension's key.")
                .choice(Option.of(fields), Workbench.first(fields, key, members + "_key", members + "_id"));
        String name = form.field("link_name", "Name of the link").text(shared);
        Map<String, Object> link = Settings.of("field", field)
                .and("action", "link")
                .and("shared", shared)
                .unless(shared, "name", name)
                .map();
        if (existing.isPresent()) {
            return new Linking(picked, change -> existing.get().add(change, link));
        }
        String model = form.field("model_name", "Name of the model").text(provider);
        List<String> numbers = bench.columns(
                provider,
                column -> fields.contains(column.name()) && column.type().matches("integer|double|decimal.*"));
        List<String> summed = form.field(Form.name("measures", provider), "Measures to sum")
                .several(
                        Option.of(numbers),
                        numbers.stream()
                                .filter(number -> !number.matches("(.*_)?(id|key|no)"))
                                .toList());
        List<Map<String, Object>> annotations = Stream.concat(
                        summed.stream()
                                .map(number -> Settings.of("field", number)
                                        .and("action", "measure")
                                        .map()),
                        Stream.of(link))
                .toList();
        return new Linking(
                model,
                change -> change.add(
                        Annotated.MODELS,
                        model,
                        Settings.of("provider", provider)
                                .and("annotations", annotations)
                                .map()));
    }
}

package org.starwright.studio.task;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.starwright.api.ModelDraft;
import org.starwright.model.Annotation;
import org.starwright.model.Definition;
import org.starwright.report.SemanticDescription;
import org.starwright.studio.edit.Change;

/** Lists the annotations of a shared dimension or a model in sentences, and adds, edits or deletes one. */
final class AnnotationsTask implements Task {
    private static final String TASK = "annotations";
    private static final String MODEL = "model:";
    private static final List<String> HEADINGS = List.of("Summary", "", "");

    @Override
    public Supplier<Proposal> fill(Form form, Workbench bench) {
        List<Annotated> dimensions = Annotated.dimensions(bench);
        List<Annotated> models = Annotated.models(bench);
        form.section("Annotations", "");
        String chosen = form.field("of", "Of")
                .required()
                .choice(
                        Option.join(
                                Option.grouped("Shared dimensions", "", Annotated.names(dimensions)),
                                Option.grouped("Models", MODEL, Annotated.names(models))),
                        MODEL + form.sent("of"));
        Annotated owner = Annotated.named(dimensions, chosen)
                .or(() -> Annotated.named(models, chosen.replaceFirst(MODEL, "")))
                .orElse(null);
        if (owner == null) {
            return Task.unfinished();
        }
        ModelDraft.Annotated resolved = owner.resolved();
        Definition whole = resolved.definition();
        boolean deletes = !form.sent("delete").isEmpty();
        String selection = form.keep(deletes ? "delete" : "edit", form.sent(deletes ? "delete" : "edit"));
        Annotation selected = whole.annotations().stream()
                .filter(one -> Form.name("one", chosen, Annotated.identity(one)).equals(selection))
                .findFirst()
                .orElse(null);
        Link list = Link.toTask("Edit the annotations", TASK, "of", chosen);
        Change change = bench.change();
        Runnable edit;
        if (selected == null) {
            list(form, owner, resolved, chosen, change);
            form.section("Add an annotation", "");
            Map<String, Object> added = new AnnotationFields(form, owner, whole, null).ask();
            Optional<Annotation> key = whole.annotations().stream()
                    .filter(one -> one.action() == Annotation.Action.KEY && "key".equals(added.get("action")))
                    .findFirst();
            edit = added.isEmpty()
                    ? () -> {}
                    : () -> key.ifPresentOrElse(old -> owner.edit(change, old, added), () -> owner.add(change, added));
        } else {
            form.section(
                    (deletes ? removal(owner, change, selected) : "Edit") + " " + selected.name(),
                    summary(resolved, selected)
                            + (owner.isStated(change, selected)
                                    ? ""
                                    : " It is inherited or holds by default, so the change may say more than this one line."));
            Map<String, Object> wanted = deletes ? Map.of() : new AnnotationFields(form, owner, whole, selected).ask();
            form.link(new Link("Back to the list", list.address()), "");
            edit = deletes ? () -> owner.delete(change, selected) : () -> owner.edit(change, selected, wanted);
        }
        return () -> {
            edit.run();
            return new Proposal((selected == null ? "Added" : deletes ? "Deleted" : "Changed") + " an annotation of "
                            + owner.name() + ".")
                    .changing(change)
                    .about(List.of(whole.providerOrName()))
                    .goingOn(list)
                    .then(list)
                    .then(
                            owner.isModel()
                                    ? Link.toTask("Publish", "publish", "model", owner.name())
                                    : Link.toTask("Link it to a model", "link", "shared", owner.name()));
        };
    }

    private static void list(Form form, Annotated owner, ModelDraft.Annotated resolved, String chosen, Change change) {
        form.words(resolved.description().summary());
        for (SemanticDescription.Entry entry : resolved.description().annotations()) {
            form.row(HEADINGS);
            form.words(entry.summary());
            Optional<Annotation> annotation = resolved.definition().annotations().stream()
                    .filter(one -> describes(entry, one))
                    .findFirst();
            String subject = "the " + entry.action() + " " + entry.name();
            String id = annotation
                    .map(one -> Form.name("one", chosen, Annotated.identity(one)))
                    .orElse("");
            String removal = annotation.map(one -> removal(owner, change, one)).orElse("");
            link(form, Link.toTask(id.isEmpty() ? "" : "Edit", TASK, "of", chosen, "edit", id), subject);
            link(form, Link.toTask(removal, TASK, "of", chosen, "delete", id), subject);
        }
    }

    private static void link(Form form, Link link, String subject) {
        if (link.label().isEmpty()) {
            form.words("");
        } else {
            form.link(link, subject);
        }
    }

    /** The word for taking an annotation away; empty if it cannot be. */
    private static String removal(Annotated owner, Change change, Annotation annotation) {
        if (!owner.isDefault(change, annotation)) {
            return "Delete";
        }
        return annotation.action() == Annotation.Action.LINK || annotation.flag(Annotation.Option.HIDDEN) ? "" : "Hide";
    }

    private static String summary(ModelDraft.Annotated resolved, Annotation annotation) {
        return resolved.description().annotations().stream()
                .filter(entry -> describes(entry, annotation))
                .map(SemanticDescription.Entry::summary)
                .findFirst()
                .orElse("");
    }

    private static boolean describes(SemanticDescription.Entry entry, Annotation annotation) {
        return entry.action().equals(annotation.action().word())
                && entry.name().equals(annotation.name())
                && Objects.equals(entry.field(), annotation.text(Annotation.Option.FIELD));
    }
}

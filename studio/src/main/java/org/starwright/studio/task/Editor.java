package org.starwright.studio.task;

import io.javalin.http.Context;
import io.javalin.http.NotFoundResponse;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.starwright.api.BusyException;
import org.starwright.api.ModelDraft;
import org.starwright.error.StarwrightException;
import org.starwright.model.read.ModelReader;
import org.starwright.studio.edit.Diff;
import org.starwright.studio.edit.Document;
import org.starwright.studio.edit.HiddenSecrets;
import org.starwright.studio.edit.ModelFiles;
import org.starwright.studio.edit.ProjectFolder;
import org.starwright.studio.edit.Revision;
import org.starwright.studio.web.Site;

/** The text editor for the model's files. */
final class Editor {
    private static final int MOST_MEGABYTES = 4;

    private final Site site;
    private final ProjectFolder folder;
    private final Recent<Opened> opened = new Recent<>();

    /** A file as a page received it, with the secrets that the page did not. */
    private record Opened(String name, String text, HiddenSecrets secrets) {}

    Editor(Site site, ProjectFolder folder) {
        this.site = site;
        this.folder = folder;
    }

    void register() {
        site.navigation("Editor", "/editor");
        site.get("/editor", this::open);
        site.post("/editor", this::answer);
    }

    private ModelFiles files() {
        return new ModelFiles(folder, site.workspace().options());
    }

    private void open(Context request) {
        ModelFiles files = files();
        if (!files.exist()) {
            site.redirect(request, "/tasks/start");
            return;
        }
        String name = Objects.toString(request.queryParam("file"), ModelReader.MODEL_FILE);
        String text = textOf(files, name);
        Map<String, Object> parameters = new HashMap<>();
        give(parameters, files, name, text, text);
        parameters.put("file", name);
        parameters.put(
                "files", files.texts().keySet().stream().filter(folder::holds).toList());
        parameters.put(
                "review",
                new Review(
                        List.of(),
                        List.of(),
                        files.failure()
                                .map(failure -> Review.problem(failure, files, List.of()))
                                .orElse(null),
                        ""));
        site.page(request, name, "task/editor.jte", parameters);
    }

    private String textOf(ModelFiles files, String name) {
        String text = files.texts().get(name);
        if (text == null) {
            throw files.failure()
                    .<RuntimeException>map(failure ->
                            new NotFoundResponse(files.secrets(List.of()).redact(String.valueOf(failure.getMessage()))))
                    .orElseGet(() -> new NotFoundResponse("The model has no file '" + name + "'."));
        }
        folder.inside(name);
        return text;
    }

    /** Hands the page a text to edit, as a successor of the saved one. */
    private void give(Map<String, Object> parameters, ModelFiles files, String name, String saved, String text) {
        HiddenSecrets secrets = files.secrets(List.of(text));
        parameters.put("text", secrets.hide(text));
        parameters.put("version", opened.add(new Opened(name, saved, secrets)));
    }

    private void answer(Context request) {
        Opened base = opened.find(request.formParam(Form.VERSION))
                .orElseThrow(() -> new NotFoundResponse(
                        "This page is too old to save from. Copy your text, and open the editor again."));
        String action = Objects.toString(request.formParam("do"), "");
        String typed = base.secrets().restore(Objects.toString(request.formParam("text"), ""));
        if (typed.getBytes(StandardCharsets.UTF_8).length > MOST_MEGABYTES << 20) {
            throw StarwrightException.model(
                    null, "A model file may have " + MOST_MEGABYTES + " MB.", "Split it with 'include'.");
        }
        ModelFiles files = files();
        Map<String, Object> parameters = new HashMap<>(Map.of("file", base.name()));
        parameters.put(
                "review",
                textOf(files, base.name()).equals(base.text())
                        ? attempt(files, base, revise(files, base.name(), typed), action, parameters)
                        : reconcile(files, base, typed, !action.isEmpty(), parameters));
        site.fragment(request, "task/verdict.jte", parameters);
    }

    /** A browser sends line ends of its own. */
    private static Revision revise(ModelFiles files, String name, String typed) {
        Document before = files.revise(name, typed).before();
        return new Revision(before, typed.replace("\r\n", "\n").replace("\n", before.newline()));
    }

    /** While the user types, only the model is read. Its sources are looked at on request, and before saving. */
    private Review attempt(
            ModelFiles files, Opened base, Revision revision, String action, Map<String, Object> parameters) {
        String name = base.name();
        List<Revision> revisions = revision.text().equals(revision.before().text()) ? List.of() : List.of(revision);
        List<Diff> diffs = Review.diffs(files, revisions);
        try {
            ModelDraft draft = files.with(Map.of(name, revision.text()));
            if (action.isEmpty()) {
                return new Review(List.of(), diffs, null, "");
            }
            parameters.put("insistable", !revisions.isEmpty());
            List<String> warnings = action.equals("insist") ? List.of() : draft.check();
            parameters.remove("insistable");
            if (action.equals("check")) {
                parameters.put("success", "The model fits its sources.");
            } else {
                Revision.save(revisions);
                parameters.put("version", opened.add(new Opened(name, revision.text(), base.secrets())));
                parameters.put("success", "Saved " + name + ".");
            }
            return new Review(List.of(), diffs, null, String.join("\n", warnings));
        } catch (StarwrightException | BusyException failure) {
            return new Review(
                    List.of(),
                    diffs,
                    Review.problem(failure, files, revisions),
                    action.equals("save") ? "Nothing was saved." : "");
        }
    }

    /** The file has changed since the page got it. Both changes are joined for the user to look at, if they can be. */
    private Review reconcile(
            ModelFiles files, Opened base, String typed, boolean asked, Map<String, Object> parameters) {
        String theirs = textOf(files, base.name());
        Optional<String> merged = Diff.merge(base.text(), typed, theirs);
        if (asked && merged.isPresent()) {
            give(parameters, files, base.name(), theirs, merged.get());
            return new Review(
                    List.of(),
                    Review.diffs(files, List.of(revise(files, base.name(), merged.get()))),
                    null,
                    "The file was changed elsewhere meanwhile, so nothing was saved. The editor now holds both changes. Save again if they are right.");
        }
        Document now = files.revise(base.name(), theirs).before();
        Revision elsewhere = new Revision(
                new Document(now.name(), now.path(), true, base.text(), now.charset(), now.marked()), theirs);
        return new Review(
                List.of(),
                List.of(Diff.of(elsewhere, files.secrets(List.of(base.text()))::hide)),
                null,
                "The file was changed elsewhere meanwhile, as shown here. "
                        + (merged.isPresent()
                                ? "Check or Save brings that into your text."
                                : "You changed the same lines, so yours cannot be saved. Undo your change of those lines, and save again."));
    }
}

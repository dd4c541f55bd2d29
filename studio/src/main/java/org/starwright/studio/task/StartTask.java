package org.starwright.studio.task;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.starwright.api.DatabaseBrowser;
import org.starwright.api.NewProject;
import org.starwright.error.StarwrightException;
import org.starwright.init.DatabaseRequest;
import org.starwright.model.read.ModelReader;
import org.starwright.report.InitReport;
import org.starwright.studio.edit.ProjectFolder;
import org.starwright.studio.edit.Revision;

/** Writes the first model of an empty folder, from files or from a database. */
final class StartTask implements Task {
    @Override
    public Supplier<Proposal> fill(Form form, Workbench bench) {
        if (bench.files().exist()) {
            throw StarwrightException.model(
                    null, "This folder has a model already.", "Start the studio in an empty folder for another.");
        }
        ProjectFolder folder = bench.folder();
        form.section("Your data", "Starwright finds the keys, links and measures, and writes a commented first model.");
        String source = form.field("source", "Start from")
                .choice(
                        Option.labelled("files", "Files", "database", "A database", "nothing", "An empty model"),
                        "files");
        if (source.equals("nothing")) {
            return () -> empty(folder);
        }
        if (source.equals("files")) {
            form.field("upload", "Upload files")
                    .hint("CSV, Excel, JSON, Parquet or BTX, of up to " + ProjectFolder.MOST_UPLOAD_GIGABYTES
                            + " GB each. They are kept in data/.")
                    .upload("");
            List<String> files = folder.dataFiles();
            List<String> picked = form.field(Form.name("files", files), "Files to model")
                    .required()
                    .several(Option.of(files), files);
            return () -> proposal(() -> NewProject.init(
                    folder.root(), picked.stream().map(folder::inside).toList()));
        }
        Optional<DatabaseRequest> connected = NewConnection.ask(form);
        if (connected.isEmpty()) {
            return Task.unfinished();
        }
        DatabaseRequest request = connected.get();
        form.section("Its tables", "");
        String schema = NewConnection.orNull(form.field("schema", "Schema")
                .hint("Empty for the connection's own.")
                .text(""));
        List<String> tables = DatabaseBrowser.of(folder.root(), request).tables(schema);
        List<String> picked = form.field(Form.name("tables", tables), "Tables to model")
                .required()
                .several(Option.of(tables), tables);
        return () -> proposal(() -> NewProject.init(
                folder.root(), request.url(), request.user(), request.passwordVariable(), schema, picked));
    }

    private static Proposal empty(ProjectFolder folder) {
        Revision model = new Revision(folder.read(ModelReader.MODEL_FILE), "# A Starwright model.\n");
        return new Proposal("Wrote an empty model.")
                .doing(() -> {
                    Revision.save(List.of(model));
                    return List.of();
                })
                .goingOn(new Link("Build", "/tasks"));
    }

    private static Proposal proposal(Supplier<InitReport> init) {
        return new Proposal("Wrote the first model.")
                .doing(() -> {
                    InitReport report = init.get();
                    return Stream.concat(
                                    report.warnings().stream().map(warning -> "Warning: " + warning),
                                    report.decisions().stream()
                                            .map(decision ->
                                                    decision.object() + ": " + String.join(" ", decision.reasons())))
                            .toList();
                })
                .goingOn(Link.toTask("Choose the history types", "history"));
    }
}

package org.starwright.studio.task;

import java.nio.file.Path;
import java.util.Set;
import java.util.function.Supplier;
import org.starwright.load.RunOptions;
import org.starwright.report.Publication;

/** Writes a model for another tool. */
final class PublishTask implements Task {
    @Override
    public Supplier<Proposal> fill(Form form, Workbench bench) {
        form.section("What and where", "");
        String model = form.field("model", "Model")
                .choice(Option.orNone("All models", Option.of(Annotated.names(Annotated.models(bench)))), "");
        String format = form.field("format", "For")
                .choice(
                        Option.labelled(
                                "mondrian", "Mondrian (Pentaho Analyzer, Saiku)", "cube", "Cube", "malloy", "Malloy"),
                        "mondrian");
        Set<String> targets = bench.model().databases().targets().keySet();
        String target = targets.isEmpty()
                ? ""
                : form.field("target", "Tables of").choice(Option.orNone("The warehouse", Option.of(targets)), "");
        String folder = form.field("folder", "Folder").text("published");
        boolean runs = form.field("load", "Run first")
                .hint("Loads what has changed, and stores the shared dimensions.")
                .flag(true);
        return () -> {
            Path place = bench.folder().inside(folder);
            return new Proposal("Asked to publish " + (model.isEmpty() ? "all models" : model) + ".")
                    .running((project, listener) -> {
                        if (runs) {
                            listener.ran(project.run(RunOptions.DEFAULT, listener));
                        }
                        Publication publication = project.semanticLayer()
                                .publish(NewConnection.orNull(model), format, place, NewConnection.orNull(target));
                        publication
                                .files()
                                .forEach(file -> listener.progress(
                                        "Wrote " + bench.folder().nameOf(file) + "."));
                        publication.warnings().forEach(listener::warning);
                    });
        };
    }
}

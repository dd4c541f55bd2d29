package org.starwright.export;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.starwright.engine.Engine;
import org.starwright.engine.EngineException;
import org.starwright.error.StarwrightException;
import org.starwright.load.RunHook;
import org.starwright.model.Export;
import org.starwright.model.Model;
import org.starwright.model.Source;
import org.starwright.plan.Catalog;
import org.starwright.row.RunContext;
import org.starwright.semantic.Versions;
import org.starwright.source.SourceFiles;
import org.starwright.state.Audit;
import org.starwright.state.ObjectState;
import org.starwright.state.States;
import org.starwright.state.Undo;

/** Writes each export whose object has changed, or whose file is missing or no longer as it was written. */
public final class ExportHook implements RunHook {

    @Override
    public void verify(RunContext context, Set<String> loaded) {
        Catalog catalog = context.catalog();
        for (Export export : catalog.model().operations().exports()) {
            if (!catalog.isStored(export.object())) {
                throw StarwrightException.model(
                        export.position(),
                        "%s cannot be exported to %s, since it is not stored."
                                .formatted(export.object(), export.label()),
                        "Remove 'store: false' from it or from what it reads, or remove the export.");
            }
            if (Files.exists(export.file())) {
                refuseOwnSource(catalog, export, export.object(), new HashSet<>());
            }
        }
    }

    private static void refuseOwnSource(Catalog catalog, Export export, String name, Set<String> visited) {
        if (!visited.add(name)) {
            return;
        }
        Source source = catalog.findDataset(name)
                .map(dataset -> dataset.rows().source())
                .orElse(null);
        if (source instanceof Source.FilePatterns files
                && files.patterns().stream()
                        .flatMap(pattern -> SourceFiles.match(catalog.model().directory(), pattern).stream())
                        .anyMatch(file -> file.path().equals(export.file()))) {
            throw StarwrightException.model(
                    export.position(),
                    "The export of %s would overwrite %s, which is a source of %s."
                            .formatted(export.object(), export.label(), name),
                    "Export it to another file.");
        }
        catalog.needs(name).forEach(need -> refuseOwnSource(catalog, export, need, visited));
    }

    @Override
    public void catchUp(Model model, Engine engine, Consumer<String> notes) {
        if (model.operations().exports().isEmpty()) {
            return;
        }
        States states = States.of(engine);
        ExportLedger ledger = new ExportLedger(engine);
        long erasure = new Audit(engine).lastRunOf("erase");
        List<String> failures = new ArrayList<>();
        for (Export export : model.operations().exports()) {
            try {
                Optional<ObjectState> state =
                        states.find(export.object()).filter(found -> !found.table.isEmpty() && isLoaded(found, states));
                if (state.isPresent()) {
                    String content = "%s %s %s %s"
                            .formatted(
                                    export.object() + "@" + new Versions(engine, states).of(export.object()),
                                    erasure,
                                    export.spreadsheet(),
                                    model.timezone());
                    if (!ledger.isCurrent(export, content)) {
                        long rows = new ExportWriter(engine, export, state.get()).write(model.timezone());
                        ledger.note(export, content);
                        notes.accept("Export %s to %s: %s row%s."
                                .formatted(export.object(), export.label(), rows, rows == 1 ? "" : "s"));
                    }
                } else if (ledger.isUntouched(export)) {
                    Files.delete(export.file());
                    notes.accept("Remove %s, since %s is no longer loaded.".formatted(export.label(), export.object()));
                }
            } catch (IOException | UncheckedIOException | EngineException | UnfitValue failure) {
                failures.add("%s: %s could not be exported to %s, which is as it was: %s"
                        .formatted(export.position(), export.object(), export.label(), reason(failure)));
            }
        }
        if (!failures.isEmpty()) {
            throw StarwrightException.system(model.databases().redact(String.join("\n", failures)), null, null);
        }
    }

    /** A view has no rows before all that it reads has. */
    private static boolean isLoaded(ObjectState state, States states) {
        return state.loaded()
                && (!state.details.containsKey(Undo.VIEW_SQL)
                        || state.seen.keySet().stream().allMatch(name -> isLoaded(states.get(name), states)));
    }

    private static String reason(Exception failure) {
        Throwable cause =
                failure instanceof UncheckedIOException wrapper ? Objects.requireNonNull(wrapper.getCause()) : failure;
        if (cause instanceof UnfitValue) {
            return cause.getMessage() + ". Export a view that rounds it or casts it to text, or choose another format.";
        }
        if (cause instanceof AccessDeniedException) {
            return "permission is denied for " + cause.getMessage() + ".";
        }
        if (cause instanceof FileAlreadyExistsException) {
            return cause.getMessage() + " is not a folder.";
        }
        return (cause instanceof EngineException refusal ? refusal.reason() : cause.getMessage()) + ".";
    }
}

package org.starwright.load;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.starwright.engine.Engine;
import org.starwright.engine.EngineException;
import org.starwright.error.StarwrightException;
import org.starwright.generate.RowFiles;
import org.starwright.model.Model;
import org.starwright.report.EraseReport;

/** What is left of erased values once the warehouse has committed: in plans, targets, exports and its own file's bytes. */
final class Traces {
    private final Model model;
    private final Engine engine;

    Traces(Model model, Engine engine) {
        this.model = model;
        this.engine = engine;
    }

    /** Returns the report with what was done added. The engine may only be closed afterwards. */
    EraseReport remove(EraseReport report) {
        List<String> notes = new ArrayList<>();
        List<String> warnings = new ArrayList<>(report.warnings());
        RowFiles.remove(model.directory(), notes::add, warnings::add);
        try {
            Hooks.catchUp(model, engine, notes);
            return new EraseReport(report.run(), report.blanked(), notes, warnings);
        } catch (StarwrightException failure) {
            // Once the values are gone, a second erasure cannot find what is left of them.
            throw StarwrightException.system(
                    Stream.of(notes, warnings, List.of(failure.problem()))
                            .flatMap(List::stream)
                            .collect(Collectors.joining("\n")),
                    failure.hint(),
                    failure);
        } finally {
            renewFile();
        }
    }

    private void renewFile() {
        try {
            engine.writes().renew(model.warehouse());
        } catch (EngineException failure) {
            throw StarwrightException.system(
                    "The values are erased from the tables, but may remain in unused bytes of the warehouse file, which could not be rewritten: "
                            + failure.reason(),
                    "That takes room for a second copy of it. Give the same 'erase' again.",
                    failure);
        }
    }
}

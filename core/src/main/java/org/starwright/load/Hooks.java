package org.starwright.load;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.starwright.engine.Engine;
import org.starwright.engine.EngineException;
import org.starwright.error.StarwrightException;
import org.starwright.export.ExportHook;
import org.starwright.model.Model;
import org.starwright.row.RunContext;
import org.starwright.semantic.SemanticHook;
import org.starwright.target.TargetHook;

/** The hooks, in the order in which they run. */
public final class Hooks {
    private Hooks() {}

    private static List<RunHook> all() {
        return List.of(new SemanticHook(), new TargetHook(), new ExportHook());
    }

    static void verify(RunContext context, Set<String> loaded) {
        all().forEach(hook -> hook.verify(context, loaded));
    }

    /** Returns what was done, or throws once every hook has had its turn. */
    public static List<String> catchUp(Model model, Engine engine) {
        List<String> notes = new ArrayList<>();
        catchUp(model, engine, notes);
        return notes;
    }

    /** The same, for a caller that wants the notes even if a hook fails. */
    public static void catchUp(Model model, Engine engine, List<String> notes) {
        List<StarwrightException> failures = new ArrayList<>();
        for (RunHook hook : all()) {
            try {
                hook.catchUp(model, engine, notes::add);
            } catch (StarwrightException failure) {
                failures.add(failure);
            } catch (EngineException failure) {
                failures.add(StarwrightException.system(failure.reason(), null, failure));
            }
        }
        if (!failures.isEmpty()) {
            throw StarwrightException.system(
                    model.databases()
                            .redact(failures.stream().map(Throwable::getMessage).collect(Collectors.joining("\n"))),
                    "The warehouse itself has committed. The next run catches up on the rest.",
                    failures.get(0));
        }
    }
}

package org.starwright.load;

import java.time.LocalDate;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.starwright.engine.Engine;
import org.starwright.engine.EngineException;
import org.starwright.engine.Scratch;
import org.starwright.engine.TableName;
import org.starwright.error.Position;
import org.starwright.error.StarwrightException;
import org.starwright.model.Calendar;
import org.starwright.model.Clock;
import org.starwright.model.Dictionary;
import org.starwright.model.Source;
import org.starwright.model.View;
import org.starwright.plan.Catalog;
import org.starwright.plan.Dataset;
import org.starwright.reference.Matcher;
import org.starwright.reference.UnmatchedValues;
import org.starwright.row.LookupTarget;
import org.starwright.row.RunContext;
import org.starwright.source.Part;
import org.starwright.source.SourceReader;
import org.starwright.sql.Column;
import org.starwright.sql.Sql;
import org.starwright.tree.TreeStore;

/** The objects that a run has finished with, as later ones read them: stored tables, and the rows of those that are not stored. */
final class Finished {
    private final Run run;
    private final RunContext context;
    private final Catalog catalog;
    private final Engine engine;
    private final Map<String, TableName> unstored = new HashMap<>();
    private final Map<String, Intake> rawSources = new HashMap<>();
    private final Map<String, Matcher> matchers = new HashMap<>();
    private final Map<String, Set<LocalDate>> neededDays = new HashMap<>();

    private final DatabaseSources databases;

    Finished(Run run, RunContext context) {
        this.databases = new DatabaseSources(run);
        this.run = run;
        this.context = context;
        this.catalog = context.catalog();
        this.engine = context.engine();
    }

    DatabaseSources databases() {
        return databases;
    }

    /** Differs whenever the object's rows do. */
    String version(String name) {
        Optional<Dataset> raw = catalog.rawOf(name);
        if (raw.isPresent()) {
            return Digests.of(raw.get().owner().header().signature()
                    + rawSource(raw.get()).fingerprint());
        }
        if (catalog.owner(name) instanceof View view) {
            return Digests.of(view.header().signature()
                    + (engine.parser().isVolatile(view.sql().text())
                            ? context.settings().run()
                            : "")
                    + Sql.list(catalog.wholeNeeds(name), this::version));
        }
        return context.journal().version(name).orElseGet(() -> context.states().get(name).version);
    }

    private Intake rawSource(Dataset dataset) {
        if (dataset.rows().source() instanceof Source.Database) {
            databases.of(dataset, true);
        }
        return rawSources.computeIfAbsent(
                dataset.name(),
                name -> new Intake(run, dataset, context.states().get(name)));
    }

    /** Notes where the rows of an object that is not stored can be read for the rest of the run. */
    void hold(String name, Scratch rows) {
        unstored.put(name, rows.table());
    }

    void defineUnstored(String name, String query) {
        unstored.put(name, engine.define(name, query));
    }

    /** Where an object's rows are. One that is not stored is computed when it is first needed. */
    TableName relation(String name) {
        if (catalog.isStored(name)) {
            return TableName.of(catalog.table(name));
        }
        if (!unstored.containsKey(name)) {
            catalog.rawOf(name).ifPresentOrElse(dataset -> defineUnstored(name, raw(dataset)), () -> run.compute(name));
        }
        return Objects.requireNonNull(unstored.get(name));
    }

    private String raw(Dataset dataset) {
        List<Part> parts = rawSource(dataset).everything();
        if (parts.isEmpty()) {
            throw StarwrightException.data(
                    dataset.rows().source().position(),
                    "raw.%1$s is needed, and the files of %1$s are gone.".formatted(dataset.name()),
                    "The raw stage is read from the source each time. Put the files back.");
        }
        return "SELECT * FROM (%s) r%s"
                .formatted(run.reader().raw(parts), context.settings().withRows() ? "" : " LIMIT 0");
    }

    /** A user's SELECT, reading each object where it is. */
    String redirected(String query, Position position, String subject) {
        Map<TableName, TableName> places = new HashMap<>();
        catalog.sql().objects(query, position, subject).forEach((table, object) -> {
            boolean isClosure = table.name().equals(TreeStore.closureOf(object).name())
                    && catalog.model().find(table.name()).isEmpty();
            places.put(table, isClosure ? table : relation(object));
        });
        return engine.parser().redirect(query, places);
    }

    /** The one part of a source that is no file. */
    Part part(Dataset dataset) {
        Source source = dataset.rows().source();
        SourceReader reader = run.reader();
        if (source instanceof Source.From from) {
            return reader.query(
                    from.position(),
                    "SELECT * FROM " + relation(dataset.sourceNeeds().get(0)),
                    from.raw());
        }
        if (source instanceof Source.Query query) {
            String sql = redirected(query.sql(), query.position(), dataset.name());
            describe(sql, query.position(), dataset.name());
            return reader.query(query.position(), sql, false);
        }
        if (source instanceof Source.Database) {
            return databases.of(dataset, false).part(reader);
        }
        if (source instanceof Source.Inline inline) {
            return reader.inline(inline);
        }
        if (source instanceof Source.Dates dates) {
            return reader.dates(dates);
        }
        if (dataset.owner() instanceof Calendar calendar) {
            return new CalendarSource(run, dataset).days(calendar, neededDays(dataset.name()));
        }
        return dataset.owner() instanceof Clock clock
                ? new CalendarSource(run, dataset).clock(clock)
                : reader.inline(new Source.Inline(List.of(), List.of(), source.position()));
    }

    Set<LocalDate> neededDays(String calendar) {
        return neededDays.computeIfAbsent(calendar, name -> new HashSet<>());
    }

    /** The columns of a user's SELECT, or a model error if the engine refuses it. */
    List<Column> describe(String query, Position position, String subject) {
        try {
            return engine.describe(Sql.enclosed(query));
        } catch (EngineException refusal) {
            throw StarwrightException.model(position, subject + ": its SQL cannot be run: " + refusal.reason(), null);
        }
    }

    LookupTarget target(String name) {
        if (!catalog.isStored(name) || catalog.owner(name) instanceof View) {
            return LookupTarget.of(
                    engine,
                    name,
                    relation(name),
                    catalog.findDataset(name).map(Dataset::key).orElse(List.of()));
        }
        return LookupTarget.of(
                context,
                context.states().get(name),
                catalog.findDataset(name).filter(Dataset::ignoresCase).isPresent());
    }

    Matcher matcher(String name) {
        Matcher matcher = matchers.get(name);
        if (matcher == null) {
            Dictionary dictionary = (Dictionary) catalog.owner(name);
            matcher = new Matcher(
                    engine,
                    context.conversions(),
                    dictionary,
                    target(name),
                    dictionary.translation() == null ? null : target(Dataset.translationOf(name)));
            matchers.put(name, matcher);
        }
        return matcher;
    }

    void forgetMatcher(String name) {
        matchers.remove(name);
    }

    /** The list is out of date whenever the dictionary, or anything that it translates, has another version. */
    void listUnmatched(String dictionary) {
        List<String> concerned = catalog.datasets().stream()
                .filter(dataset -> dataset.owner().name().equals(dictionary)
                        || UnmatchedValues.dictionariesOf(dataset).anyMatch(dictionary::equals))
                .map(Dataset::name)
                .toList();
        String versions = Digests.of(Sql.list(
                concerned, other -> other + version(other) + context.states().get(other).definition));
        if (!versions.equals(context.states().get(dictionary).details.put("unmatched", versions))) {
            new UnmatchedValues(context).refresh(dictionary, () -> matcher(dictionary));
        }
    }
}

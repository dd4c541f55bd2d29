package org.starwright.generate;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.starwright.engine.Engine;
import org.starwright.engine.Row;
import org.starwright.engine.Scratch;
import org.starwright.engine.duckdb.DuckDbScript;
import org.starwright.error.StarwrightException;
import org.starwright.export.ExportWriter;
import org.starwright.load.Loader;
import org.starwright.load.RunOptions;
import org.starwright.model.Enumeration;
import org.starwright.model.Export;
import org.starwright.model.Model;
import org.starwright.model.Source;
import org.starwright.plan.Catalog;
import org.starwright.plan.Step;
import org.starwright.report.GeneratedPlans;
import org.starwright.report.RunListener;
import org.starwright.sql.Column;
import org.starwright.sql.ColumnNames;
import org.starwright.sql.Sql;
import org.starwright.sql.Values;
import org.starwright.state.ObjectState;
import org.starwright.state.PrivateSchema;

/** Makes a first run on an empty warehouse, and writes the statements that it issued as each object's plans. */
public final class Generator {
    /** The file that lists the plans in the order in which they run. */
    public static final String ORDER = "order.txt";

    /** The plan that computes again what was read before a fact's link extended it. It belongs to no group. */
    private static final String CATCH_UP = "catch-up.sql";

    /** More rows than this go in a file of their own, beside the plan. So do all rows of a source, which are no part of a review. */
    private static final int MOST_INLINE_ROWS = 50;

    private static final Pattern STRUCTURE =
            Pattern.compile("CREATE (?:OR REPLACE )?(?:TABLE|VIEW) ((?:\"[^\"]*\"\\.?)+) (?:\\(|AS)");

    private final Model model;
    private final Engine engine;
    private final Path out;
    private final Set<String> withheld;
    private final Set<String> warnings = new LinkedHashSet<>();
    private boolean copiesRows;
    private final PlanFolder folder;
    private final Set<String> keywords;
    private final LocalDateTime runTime;
    private final Map<String, Script> scripts = new LinkedHashMap<>();
    private final Map<String, String> scratchNames = new HashMap<>();
    private final Set<String> created = new HashSet<>();

    /** One file's statements, each under the heading of its step. */
    private static final class Script {
        private final StringBuilder text = new StringBuilder();
        private String heading = "";

        void add(String newHeading, String statement) {
            text.append(newHeading.equals(heading) ? "" : "\n-- " + newHeading)
                    .append('\n')
                    .append(statement)
                    .append(";\n");
            heading = newHeading;
        }
    }

    /**
     * The engine's warehouse must be empty.
     *
     * @param withheld the datasets whose rows must not be copied, since they hold erased values
     */
    public Generator(Model model, Engine engine, Path out, Set<String> withheld) {
        this.withheld = withheld;
        this.model = model;
        this.engine = engine;
        this.out = out.toAbsolutePath().normalize();
        this.folder = new PlanFolder(this.out, model.databases()::redact);
        this.keywords = DuckDbScript.keywords(engine);
        this.runTime = LocalDateTime.now(model.timezone()).truncatedTo(ChronoUnit.MILLIS);
    }

    public GeneratedPlans generate(RunListener listener) {
        Recorder recorder = new Recorder(engine);
        return new Loader(model, recorder).observe(RunOptions.DEFAULT.at(runTime), listener, recorder, context -> {
            Map<List<String>, List<Recorded>> groups = Pruning.of(recorder.statements()).stream()
                    .collect(Collectors.groupingBy(Recorded::group, LinkedHashMap::new, Collectors.toList()));
            groups.forEach((members, statements) -> addGroup(context.catalog(), members, statements));
            List<String> order = new ArrayList<>(scripts.keySet());
            model.operations()
                    .exports()
                    .forEach(export -> addExport(export, context.states().get(export.object())));
            List<String> settings = DuckDbScript.settings(engine);
            scripts.forEach((name, script) -> addFile(name, script.text.toString(), settings));
            folder.add(ORDER, order::forEach);
            try {
                if (copiesRows) {
                    RowFiles.remember(model.directory(), out);
                }
                return folder.write(List.copyOf(warnings));
            } catch (IOException | UncheckedIOException e) {
                throw StarwrightException.system(
                        "The plans cannot be written to " + out + ": " + e, "Name another folder with --out.", e);
            }
        });
    }

    private Script script(String name) {
        return scripts.computeIfAbsent(name, absent -> new Script());
    }

    private void addFile(String name, String text, List<String> settings) {
        List<String> opening =
                new ArrayList<>(name.endsWith("/build.sql") || !text.contains(";") ? List.of() : settings);
        if (text.contains(DuckDbScript.RUN_TIME)) {
            opening.add(DuckDbScript.SET_RUN_TIME);
        }
        if (text.contains(PrivateSchema.NAME + ".")) {
            opening.add("CREATE SCHEMA IF NOT EXISTS " + PrivateSchema.NAME);
        }
        folder.add(name, lines -> {
            opening.forEach(statement -> lines.accept(statement + ";"));
            lines.accept(text.stripTrailing());
        });
    }

    /** Objects that depend on each other share one load plan, since their steps interleave. */
    private void addGroup(Catalog catalog, List<String> members, List<Recorded> statements) {
        String home = members.stream()
                .map(catalog::owner)
                .min(Comparator.comparing(Enumeration.class::isInstance))
                .orElseGet(() -> catalog.owner(statements.get(0).step().object()))
                .name();
        String file = members.isEmpty() ? CATCH_UP : home + "/load.sql";
        List<Recorded> loading = new ArrayList<>();
        for (Recorded statement : statements) {
            Matcher structure = STRUCTURE.matcher(statement.sql());
            if (structure.lookingAt()
                    && !Pruning.SCRATCH.matcher(statement.sql()).find()
                    && created.add(structure.group(1))) {
                String object = statement.step().object();
                script(catalog.owner(object).name() + "/build.sql")
                        .add("The %s %s".formatted(catalog.kind(object), object), laidOut(statement.sql()));
            } else {
                loading.add(statement);
            }
        }
        for (Recorded statement : loading) {
            Pruning.scratchOf(statement)
                    .filter(name -> !scratchNames.containsKey(name))
                    .ifPresent(name -> rename(name, statement));
            String sql = statement.sql()
                    + (statement.rows() == null
                            ? ""
                            : rows(statement.rows(), home, statement.step(), isFromModel(catalog, statement.step())));
            Script load = script(file);
            load.add(heading(statement.step()), laidOut(portable(sql)));
            // A dictionary's parts are separate groups, and its load plan runs where the last of them does.
            scripts.remove(file);
            scripts.put(file, load);
        }
        members.stream()
                .map(member -> catalog.owner(member).name())
                .filter(owner -> !owner.equals(home))
                .forEach(owner -> folder.add(
                        owner + "/load.sql",
                        lines -> lines.accept("-- %s and %s depend on each other, and %2$s/load.sql loads both."
                                .formatted(owner, home))));
    }

    private static boolean isFromModel(Catalog catalog, Step step) {
        return step instanceof Step.Read
                && catalog.findDataset(step.object())
                        .map(dataset -> dataset.rows().source())
                        .filter(source -> source instanceof Source.Inline
                                || source instanceof Source.Dates
                                || source instanceof Source.Generated)
                        .isPresent();
    }

    private String laidOut(String sql) {
        return SqlLayout.of(model.databases().redact(sql), keywords);
    }

    private static String heading(Step step) {
        String action = step instanceof Step.Read
                ? "read the source, as typed rows"
                : step instanceof Step.Derive derive
                        ? "compute " + derive.column()
                        : step instanceof Step.Check ? "find the bad, filtered and repeated rows" : "store";
        return step.object() + ": " + action;
    }

    /** Names a scratch table after its object and purpose, so that a change elsewhere leaves the name alone. */
    private void rename(String scratch, Recorded statement) {
        String object = ColumnNames.normalize(statement.step().object());
        String purpose = Pruning.SCRATCH.matcher(scratch).replaceFirst("$1");
        String stem = "_" + object + "_" + (purpose.equals(object) ? "rows" : purpose);
        scratchNames.put(scratch, ColumnNames.distinct(stem, scratchNames::containsValue));
    }

    /** The statement without what ties it to this run and this machine. */
    private String portable(String sql) {
        String relative = sql.replace(Sql.literal(runTime), DuckDbScript.RUN_TIME);
        String up = "";
        for (Path base = model.directory(); base != null && base.getParent() != null; base = base.getParent()) {
            String prefix = Sql.literal((base + File.separator).replaceAll("[*?\\[]", "[$0]"));
            relative = relative.replace("[" + prefix.substring(0, prefix.length() - 1), "['" + up)
                    .replace(", " + prefix.substring(0, prefix.length() - 1), ", '" + up)
                    .replace("_parquet(" + prefix.substring(0, prefix.length() - 1), "_parquet('" + up);
            up += "../";
        }
        return Pruning.SCRATCH
                .matcher(relative)
                .replaceAll(found -> Matcher.quoteReplacement(scratchNames.getOrDefault(found.group(), found.group())));
    }

    /** A SELECT of rows that Java has handed to the engine, such as those of a workbook or a calendar. */
    private String rows(Scratch table, String home, Step step, boolean fromModel) {
        String all = "SELECT * FROM " + table;
        List<Column> columns = engine.describe(all);
        if (table.rows() > (fromModel ? MOST_INLINE_ROWS : 0)) {
            String name = home + "/"
                    + Objects.requireNonNull(scratchNames.get(table.table().name()))
                            .substring(1) + RowFiles.EXTENSION;
            folder.add(home + "/.gitignore", lines -> lines.accept("*" + RowFiles.EXTENSION));
            if (!fromModel && withheld.contains(step.object())) {
                warnings.add("%s is left empty, since its source holds values that have been erased.".formatted(name));
                folder.add(name, lines -> {});
            } else {
                copiesRows |= !fromModel;
                folder.add(name, lines -> engine.stream(all, row -> lines.accept(DuckDbScript.line(row))));
            }
            return DuckDbScript.readRows(relative(out.resolve(name)), columns);
        }
        List<Row> rows =
                table.isEmpty() ? List.of(new Row(Collections.nCopies(columns.size(), null))) : engine.query(all);
        return "SELECT %s FROM (VALUES %s) given(%s)%s"
                .formatted(
                        Sql.list(
                                columns,
                                column -> Sql.as(Sql.cast(Sql.name(column.name()), column.type()), column.name())),
                        Sql.list(
                                rows,
                                row -> "("
                                        + row.values().stream()
                                                .map(value -> value == null ? "NULL" : Sql.literal(Values.text(value)))
                                                .collect(Collectors.joining(", "))
                                        + ")"),
                        Sql.names(Column.names(columns)),
                        table.isEmpty() ? " LIMIT 0" : "");
    }

    private String relative(Path file) {
        Path shown = Objects.equals(file.getRoot(), model.directory().getRoot())
                ? model.directory().relativize(file)
                : file;
        return shown.toString().replace(File.separatorChar, '/');
    }

    private void addExport(Export export, ObjectState state) {
        String plan = new ExportWriter(engine, export, state).plan(export.label());
        script(export.object() + "/export.sql")
                .add(
                        export.label().replaceAll("\\R", " ")
                                + (plan.startsWith("SELECT") ? ", which Starwright writes from these rows" : ""),
                        laidOut(plan));
    }
}

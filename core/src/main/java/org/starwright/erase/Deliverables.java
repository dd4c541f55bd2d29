package org.starwright.erase;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.starwright.engine.Engine;
import org.starwright.engine.Row;
import org.starwright.engine.Scratch;
import org.starwright.model.Loading;
import org.starwright.model.Target;
import org.starwright.row.RunContext;
import org.starwright.sql.Column;
import org.starwright.sql.Sql;
import org.starwright.state.ObjectState;
import org.starwright.target.DueBlank;
import org.starwright.target.DueBlanks;

/** Tells the tables under {@code into} that keep old rows which of their cells an erasure blanks. */
final class Deliverables {
    private final RunContext context;
    private final Engine engine;
    private final Map<String, Scratch> before = new HashMap<>();

    /** Call it before anything is blanked. */
    Deliverables(RunContext context) {
        this.context = context;
        this.engine = context.engine();
        for (Target target : targets()) {
            target.into().stream()
                    .filter(into ->
                            into.load() == Loading.Mode.APPEND && isLoaded(into) && !before.containsKey(into.object()))
                    .filter(into -> SqlReaders.canRun(engine, rowsOf(into.object())))
                    .forEach(into -> before.put(into.object(), engine.materialize("delivered", rowsOf(into.object()))));
        }
    }

    private Collection<Target> targets() {
        return context.catalog().model().databases().targets().values();
    }

    private boolean isLoaded(Target.Into into) {
        return context.journal().exists(context.states().get(into.object()).tableName());
    }

    private String rowsOf(String object) {
        return "SELECT * FROM " + context.states().get(object).tableName();
    }

    /** Call it once nothing is left to blank. */
    void record(SqlTrace trace, List<Mark> marks, Function<String, Set<String>> erasedColumns) {
        for (Target target : targets()) {
            for (Target.Into into : target.into()) {
                if (into.load() != Loading.Mode.REPLACE && isLoaded(into)) {
                    String object = into.object();
                    List<DueBlank> blanks = new ArrayList<>(byValues(object));
                    blanks.addAll(byKey(
                            object,
                            context.catalog().findDataset(object).isPresent()
                                    ? marks
                                    : trace.following(object, marks)));
                    Set<String> columns = erasedColumns.apply(object);
                    if (!columns.isEmpty()) {
                        blanks.add(DueBlank.unplaced(columns));
                    }
                    DueBlanks.add(engine, target, into, blanks);
                }
            }
        }
    }

    private List<DueBlank> byKey(String object, List<Mark> marks) {
        ObjectState state = context.states().get(object);
        return marks.stream()
                .filter(mark ->
                        mark.dataset().equals(object) && mark.by().stream().allMatch(state::has))
                .map(mark -> DueBlank.byKey(
                        context.catalog()
                                .findDataset(object)
                                .map(dataset -> Lineage.withGenerated(dataset, mark.columns()))
                                .orElse(mark.columns()),
                        mark.by(),
                        Mark.rows(List.of(mark), context, state::type)))
                .toList();
    }

    /** Pairs each row that has gone with the one that has come in its place: the same, with the fewest more nulls. */
    private List<DueBlank> byValues(String object) {
        Scratch former = before.get(object);
        if (former == null) {
            return List.of();
        }
        List<String> columns = Column.names(engine.describe(rowsOf(object)));

        List<Row> gone = engine.query(difference(columns, "SELECT * FROM " + former, rowsOf(object)));
        Set<Map<String, String>> come =
                engine.query(difference(columns, rowsOf(object), "SELECT * FROM " + former)).stream()
                        .map(row -> cells(columns, row))
                        .collect(Collectors.toSet());
        List<Set<String>> patterns = come.stream()
                .map(Map::keySet)
                .distinct()
                .sorted(Comparator.comparing(filled -> -filled.size()))
                .toList();
        List<DueBlank> blanks = new ArrayList<>();
        for (Row row : gone) {
            Map<String, String> cells = cells(columns, row);
            patterns.stream()
                    .filter(filled -> come.contains(only(cells, filled)))
                    .findFirst()
                    .ifPresent(filled -> blanks.add(DueBlank.byValues(
                            cells.keySet().stream()
                                    .filter(column -> !filled.contains(column))
                                    .toList(),
                            cells)));
        }
        return blanks;
    }

    private static String difference(List<String> columns, String rows, String without) {
        return "SELECT DISTINCT %s FROM (%s EXCEPT ALL %s) d"
                .formatted(Sql.list(columns, column -> DueBlank.digest(Sql.name(column))), rows, without);
    }

    private static Map<String, String> cells(List<String> columns, Row row) {
        return IntStream.range(0, columns.size())
                .filter(index -> row.get(index) != null)
                .boxed()
                .collect(Collectors.toMap(columns::get, row::text));
    }

    private static Map<String, String> only(Map<String, String> cells, Set<String> columns) {
        Map<String, String> kept = new HashMap<>(cells);
        kept.keySet().retainAll(columns);
        return kept;
    }
}

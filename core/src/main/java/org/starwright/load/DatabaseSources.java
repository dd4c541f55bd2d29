package org.starwright.load;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.starwright.database.Extract;
import org.starwright.database.Extraction;
import org.starwright.database.Selection;
import org.starwright.database.Session;
import org.starwright.model.Connection;
import org.starwright.model.Source;
import org.starwright.plan.Catalog;
import org.starwright.plan.Dataset;
import org.starwright.plan.UserSql;
import org.starwright.report.ObjectReport;

/**
 * The rows of a run's database sources. All that the run needs of one connection is read at once, in one snapshot, so no
 * transaction stays open on the server while the warehouse works.
 */
final class DatabaseSources {
    /** Enough to tell the digits of a decimal that declares none. */
    private static final int SAMPLE_ROWS = 1000;

    private final Run run;
    private final Map<String, DatabaseRows> read = new HashMap<>();

    DatabaseSources(Run run) {
        this.run = run;
    }

    /** What is new in the dataset's source, or all of it. */
    DatabaseRows of(Dataset dataset, boolean whole) {
        DatabaseRows rows = read.get(dataset.name());
        if (rows != null && (rows.isWhole() || !whole)) {
            return rows;
        }
        String name = ((Source.Database) dataset.rows().source()).connection();
        Connection connection = run.model().databases().connection(name, dataset.position());
        List<DatabaseQuery> queries = new ArrayList<>();
        List<Extract> extracts;
        try (Session session = Session.forReading(run.model(), connection, dataset.name())) {
            Set<String> planned = planned();
            for (Dataset other : run.context().catalog().datasets()) {
                boolean isAsked = other.name().equals(dataset.name());
                boolean isRaw = planned.contains(UserSql.RAW + "." + other.name());
                if (isAsked
                        || (other.rows().source() instanceof Source.Database source
                                && source.connection().equals(name)
                                && (isRaw || planned.contains(other.name()))
                                && !read.containsKey(other.name()))) {
                    boolean all = (isAsked && whole) || isRaw || needsAll(other);
                    queries.add(
                            session.about(other.name(), () -> new DatabaseQuery(run.context(), session, other, all)));
                }
            }
            List<Selection> selections =
                    queries.stream().map(DatabaseQuery::selection).toList();
            Extraction extraction = new Extraction(session, run.context().engine());
            extracts = run.context().settings().withRows()
                    ? extraction.together(selections)
                    : extraction.first(selections, SAMPLE_ROWS);
        }
        for (int i = 0; i < queries.size(); i++) {
            read.put(queries.get(i).dataset().name(), new DatabaseRows(run.context(), queries.get(i), extracts.get(i)));
        }
        return Objects.requireNonNull(read.get(dataset.name()));
    }

    /** The objects that the run loads, and the raw stages that they read. */
    private Set<String> planned() {
        Catalog catalog = run.context().catalog();
        Set<String> names =
                run.reports().stream().map(ObjectReport::name).collect(Collectors.toCollection(HashSet::new));
        Deque<String> open = new ArrayDeque<>(names);
        while (!open.isEmpty()) {
            String name = open.poll();
            if (catalog.names().contains(name)) {
                catalog.wholeNeeds(name).stream().filter(names::add).forEach(open::add);
            }
        }
        return names;
    }

    private boolean needsAll(Dataset dataset) {
        return run.readsWhole(dataset.name())
                || !Loader.isCurrent(run.context().catalog(), run.context().states(), dataset.name());
    }
}

package org.starwright.load;

import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.starwright.engine.Engine;
import org.starwright.engine.EngineException;
import org.starwright.engine.Row;
import org.starwright.error.StarwrightException;
import org.starwright.model.Expectations;
import org.starwright.model.Expectations.Limit;
import org.starwright.model.Located;
import org.starwright.model.ObjectKind;
import org.starwright.model.Rows;
import org.starwright.model.View;
import org.starwright.plan.Catalog;
import org.starwright.plan.Dataset;
import org.starwright.row.RunContext;
import org.starwright.row.Tally;
import org.starwright.sql.Sql;
import org.starwright.sql.Values;
import org.starwright.state.ObjectState;
import org.starwright.state.StoredLink;

/** Puts the objects of a run to their {@code expect}, and stops it with all that fail. */
final class ExpectationCheck {
    /** The detail of a state that holds the time of the last run that gave it new rows. */
    private static final String FED_AT = "fed_at";

    /** So many new facts are judged by themselves too, or a long history would hide a broken join. */
    private static final int TELLING_BATCH = 100;

    private final Run run;
    private final RunContext context;
    private final Catalog catalog;
    private final Engine engine;
    private final List<String> loaded;
    private final List<Located> failures = new ArrayList<>();

    ExpectationCheck(Run run, List<String> loaded) {
        this.run = run;
        this.context = run.context();
        this.catalog = context.catalog();
        this.engine = context.engine();
        this.loaded = loaded;
    }

    void enforce() {
        if (context.settings().withRows()) {
            loaded.forEach(this::noteNewRows);
        }
        run.model().operations().expectations().forEach((name, expected) -> {
            if (loaded.contains(name)) {
                check(name, expected);
            }
        });
        if (!failures.isEmpty()) {
            throw StarwrightException.data(
                    failures.get(0).position(),
                    failures.get(0).text()
                            + failures.stream()
                                    .skip(1)
                                    .map(failure -> "\n" + failure.position() + ": " + failure.text())
                                    .collect(Collectors.joining()),
                    "Mend the source, or change 'expect'. Nothing was changed.");
        }
    }

    private void noteNewRows(String name) {
        ObjectState state = context.states().get(name);
        Tally tally = context.tally(name);
        boolean fed = state.is(ObjectKind.ENUMERATION) ? tally.inserted > 0 : tally.loaded > 0;
        if (fed || !state.details.containsKey(FED_AT)) {
            state.details.put(FED_AT, context.settings().asOf().toString());
        }
    }

    private void check(String name, Expectations expected) {
        Limit<Rows.Tolerance> inferred = expected.mostInferred();
        if (inferred != null && !Set.of(ObjectKind.FACT, ObjectKind.DIMENSION).contains(catalog.kind(name))) {
            throw StarwrightException.model(
                    inferred.spelling().position(),
                    name + ": 'max_inferred' is only for facts and dimensions.",
                    "Remove it.");
        }
        expected.conditions().forEach(condition -> checkCondition(name, condition));
        if (!context.settings().withRows()) {
            return;
        }
        Limit<Long> least = expected.leastRows();
        if (least != null) {
            long rows = engine.count(run.objects().relation(name) + " t WHERE " + isLive(name));
            require(rows >= least.value(), name, least.spelling(), "it would hold " + rows + " rows");
        }
        if (expected.fresh() != null && !run.onlyFollows(name)) {
            checkFresh(name, expected.fresh());
        }
        if (inferred != null) {
            checkInferred(name, inferred);
        }
    }

    private void require(boolean holds, String name, Located expectation, String finding) {
        if (!holds) {
            failures.add(new Located(
                    "%s fails expect %s: %s.".formatted(name, expectation.text(), finding), expectation.position()));
        }
    }

    private String isLive(String name) {
        boolean marksDeleted = catalog.findDataset(name)
                .filter(dataset -> dataset.generates("is_deleted"))
                .isPresent();
        return context.stored(context.states().get(name)).isCurrent() + (marksDeleted ? " AND NOT t.is_deleted" : "");
    }

    private void checkFresh(String name, Limit<Duration> fresh) {
        ZoneId zone = run.model().timezone();
        LocalDateTime fedAt = fedAt(name);
        Duration age =
                Duration.between(fedAt.atZone(zone), context.settings().asOf().atZone(zone));
        require(
                age.compareTo(fresh.value()) <= 0,
                name,
                fresh.spelling(),
                "it last got new rows at %s, %s h %s min before this run"
                        .formatted(
                                Values.text(fedAt.truncatedTo(ChronoUnit.SECONDS)),
                                age.toHours(),
                                age.toMinutesPart()));
    }

    /** A view is as fresh as the freshest of what it reads. */
    private LocalDateTime fedAt(String name) {
        Stream<LocalDateTime> read = catalog.owner(name) instanceof View
                ? catalog.finishedNeeds(name).stream().map(this::fedAt)
                : Stream.empty();
        return read.max(Comparator.naturalOrder())
                .orElseGet(() -> LocalDateTime.parse(context.states()
                        .get(name)
                        .details
                        .getOrDefault(FED_AT, context.settings().asOf().toString())));
    }

    private void checkInferred(String name, Limit<Rows.Tolerance> most) {
        ObjectState state = context.states().get(name);
        String key = Sql.names(state.identity);
        if (state.is(ObjectKind.DIMENSION)) {
            long inferred = engine.count(state.tableName() + " WHERE is_inferred");
            long all = inferred
                    + engine.count(state.tableName() + " t WHERE "
                            + context.stored(state).isCurrent());
            require(
                    inferred <= most.value().allowed(all),
                    name,
                    most.spelling(),
                    inferred + " of its " + all + " members are inferred");
            return;
        }
        Map<String, String> links = new LinkedHashMap<>();
        for (StoredLink link : state.links) {
            ObjectState target = context.states().get(link.dimension());
            String members = target.tableName() + " WHERE is_inferred";
            if (target.is(ObjectKind.DIMENSION) && engine.count(members) > 0) {
                links.put(
                        link.name(),
                        "%s IN (SELECT %s FROM %s)"
                                .formatted(Sql.name(link.column()), Sql.names(target.identity), members));
            }
        }
        if (links.isEmpty()) {
            return;
        }
        long added = context.tally(name).inserted;
        Row counts = engine.row("""
                WITH judged AS (SELECT %s AS inferred, %s >= %s AS added FROM %s)
                SELECT count(*), count(*) FILTER (WHERE inferred), count(*) FILTER (WHERE inferred AND added) FROM judged""".formatted(
                Sql.any(links.values(), test -> test), key, context.states().nextKey(name) - added, state.tableName()));
        String finding = "%s of %s facts link to an inferred member, by "
                + String.join(" or ", links.keySet()).replace("%", "%%");
        if (added >= TELLING_BATCH && counts.number(2) > most.value().allowed(added)) {
            require(false, name, most.spelling(), finding.formatted(counts.number(2), added + " new"));
        } else {
            require(
                    counts.number(1) <= most.value().allowed(counts.number(0)),
                    name,
                    most.spelling(),
                    finding.formatted(counts.number(1), counts.number(0)));
        }
    }

    /** A query stands by itself. Any other condition is over the object's rows, one by one or aggregated. */
    private void checkCondition(String name, Located condition) {
        String subject = name + ", holds";
        String query = Conditions.query(
                condition.text(),
                " FROM (SELECT * FROM %1$s t WHERE %2$s) %1$s"
                        .formatted(
                                Sql.name(name),
                                context.stored(context.states().get(name)).isReal()));
        Optional<String> absent = catalog.sql().objects(query, condition.position(), subject).values().stream()
                .filter(other -> !isAtHand(other))
                .findFirst();
        if (absent.isPresent()) {
            context.warn("%s: %s reads %s, which this run does not load, so it was not checked."
                    .formatted(condition.position(), subject, absent.get()));
            return;
        }
        String sql = run.objects().redirected(query, condition.position(), subject);
        Conditions.requireTruthValue(run.objects().describe(sql, condition.position(), subject), condition, subject);
        if (context.settings().withRows()) {
            try {
                Row counts =
                        engine.row("SELECT count(*), count(holds), count(*) FILTER (WHERE NOT holds) FROM %s c(holds)"
                                .formatted(Sql.enclosed(sql)));
                require(
                        counts.number(2) == 0 && (counts.number(0) == 0 || counts.number(1) > 0),
                        name,
                        new Located("holds: \"" + condition.text() + "\"", condition.position()),
                        counts.number(2) == 0
                                ? "it is null"
                                : counts.number(0) == 1
                                        ? "it is false"
                                        : "it is false in %s of %s rows".formatted(counts.number(2), counts.number(0)));
            } catch (EngineException failure) {
                throw Failures.explain(failure, condition.position(), subject + " could not be checked");
            }
        }
    }

    private boolean isAtHand(String object) {
        return loaded.contains(catalog.rawOf(object).map(Dataset::name).orElse(object))
                || (catalog.isStored(object)
                        && context.states()
                                .find(object)
                                .filter(ObjectState::loaded)
                                .isPresent());
    }
}

package org.starwright.fact;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import org.starwright.model.Fact;
import org.starwright.model.ObjectKind;
import org.starwright.plan.Dataset;
import org.starwright.plan.Field;
import org.starwright.row.Batch;
import org.starwright.row.RowCheck;
import org.starwright.row.RunContext;
import org.starwright.row.Screening;
import org.starwright.row.Work;
import org.starwright.source.Staged;
import org.starwright.sql.Sql;

/**
 * Extends a calendar or enumeration that a fact both links to and looks up before its rows are judged, since a filter,
 * a rule or a frozen column may rest on that lookup.
 */
public final class EarlyLinks {
    private final RunContext context;
    private final Batch batch;
    private final Dataset fact;
    private final List<RowCheck> ownChecks;

    public EarlyLinks(RunContext context, Batch batch, List<RowCheck> checks) {
        this.context = context;
        this.batch = batch;
        this.fact = batch.dataset();
        this.ownChecks = checks.stream()
                .filter(check -> !check.warning() && !check.waitsForOthers())
                .toList();
    }

    /**
     * Tells whether anything grew, so that the rows must be computed again.
     *
     * @param unfinished the objects that are being loaded together with the fact
     */
    public boolean provide(Provider provider, Collection<String> unfinished) {
        boolean grew = false;
        for (Fact.Link link : fact.links()) {
            String target = link.dimension().text();
            ObjectKind kind = context.catalog().kind(target);
            if (link.unmatched() == Fact.Unmatched.INFER
                    && (kind == ObjectKind.CALENDAR || kind == ObjectKind.ENUMERATION)
                    && fact.lookedUp().contains(target)
                    && !unfinished.contains(target)) {
                LinkJoin join = new LinkJoin(context, fact, link, batch.work()::type);
                grew |= join.provide(hopefulRows(target, join.by()), provider);
            }
        }
        return grew;
    }

    /** The arriving rows, but for those that are bad or filtered out whatever the target holds. */
    private String hopefulRows(String target, List<String> columns) {
        List<String> reads = new ArrayList<>(columns);
        reads.add(Staged.MISFIT);
        List<String> faults = new ArrayList<>(List.of(Staged.MISFIT + " IS NOT NULL"));
        for (RowCheck check : ownChecks) {
            reads.addAll(check.reads());
            faults.add(check.condition());
        }
        if (fact.has(Field.WHERE)
                && fact.closure(List.of(Field.WHERE)).stream()
                        .map(fact.fields()::get)
                        .noneMatch(field -> field != null
                                && field.needs().stream()
                                        .anyMatch(need -> need.object().equals(target)))) {
            reads.addAll(Screening.filterReads(batch));
            faults.add(Screening.filteredOut(batch));
        }
        return "(SELECT * FROM %s w WHERE %s AND NOT coalesce(%s, false))"
                .formatted(batch.work().select(reads), Work.ARRIVING, Sql.any(faults, Function.identity()));
    }
}

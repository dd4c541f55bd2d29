package org.starwright.init;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.starwright.sql.ColumnNames;
import org.starwright.sql.Sql;

/** Gathers a fact's links, time and measures. */
final class FactDraft {
    private record Link(String dimension, String role, List<String> by, boolean partly) {}

    /** Each link is a join in every load, so further dates and labels stay plain columns. */
    private static final int MOST_LINKS = 30;

    /** Every join carries all of a row's columns, so a very wide fact affords fewer. */
    private static final int MOST_JOINED_COLUMNS = 6000;

    final Draft draft;

    private final Star star;
    private final List<Link> links = new ArrayList<>();
    private final List<String> times = new ArrayList<>();
    private final List<String> sideTimes = new ArrayList<>();

    FactDraft(Star star, Draft draft) {
        this.star = star;
        this.draft = draft;
    }

    void link(String dimension, String role, List<String> by) {
        links.add(new Link(dimension, role, by, false));
    }

    /** Links a date to the calendar, or a repeated label to an enumeration. The fact's own name for it is made on demand. */
    void describe(Profile table, ColumnProfile column, Supplier<String> naming) {
        if (links.size()
                >= Math.min(
                        MOST_LINKS, MOST_JOINED_COLUMNS / table.columnNames().size())) {
            return;
        }
        Calendar.Fit fit = star.calendar.cover(table, column);
        if (fit != Calendar.Fit.NONE) {
            String name = naming.get();
            links.add(new Link(star.calendar.name, name, List.of(name), fit == Calendar.Fit.PARTLY));
            if (fit == Calendar.Fit.PARTLY) {
                draft.warnings.add(name + " has dates outside the years 1900 to 2100, which link to the unknown date.");
            }
            if (column.type().isMoment()) {
                (column.isFull() && !Vocabulary.SIDE_DATE.fits(name) ? times : sideTimes).add(name);
            }
        } else if (column.isRepeatedLabel()
                && !table.definitions.containsKey(column.name())
                && !Vocabulary.identifies(column.name())) {
            String name = naming.get();
            link(star.enumeration(table, column, draft.name + "." + name), name, List.of(name));
        }
    }

    void measure(Profile table, List<ColumnProfile> columns) {
        List<String> linked = links.stream()
                .flatMap(link -> link.by().stream())
                .filter(table.columnNames()::contains)
                .toList();
        List<String> averaged = new ArrayList<>();
        for (ColumnProfile column : columns) {
            Measures.aggregate(column)
                    .filter(unused -> !linked.contains(column.name()))
                    .ifPresent(aggregate -> {
                        String name = column.name();
                        if (aggregate.equals("avg") || Measures.followsMember(table, column, linked)) {
                            averaged.add(name);
                            draft.measures.put(name, "avg");
                        } else if (Vocabulary.BALANCE.fits(name) && !times.isEmpty()) {
                            draft.measures.put(
                                    name, new TreeMap<>(Map.of("sum", name, "over_time", "last")).descendingMap());
                            draft.reasons.add(name + " is a balance, so a period shows its last date's sum.");
                        } else {
                            draft.measures.put(name, aggregate);
                        }
                    });
        }
        if (!averaged.isEmpty()) {
            draft.reasons.add("Averaged, since prices and rates do not add up: " + String.join(", ", averaged) + ".");
        }
        List<String> unsure = draft.measures.keySet().stream()
                .filter(name -> !averaged.contains(name) && !Vocabulary.measures(name))
                .toList();
        if (!unsure.isEmpty()) {
            draft.reasons.add("Summed, though only their type speaks for it: " + String.join(", ", unsure) + ".");
        }
        multiply(table);
        draft.measures.put(ColumnNames.distinct("row_count", draft::has), Map.of("count", "*"));
    }

    private void multiply(Profile table) {
        List<String> quantities = draft.measures.keySet().stream()
                .filter(Vocabulary.QUANTITY::fits)
                .toList();
        List<String> prices =
                draft.measures.keySet().stream().filter(Vocabulary.PRICE::fits).toList();
        if (quantities.size() == 1
                && prices.size() == 1
                && draft.measures.keySet().stream().noneMatch(Vocabulary.AMOUNT::fits)
                && table.column(quantities.get(0)).high()
                                * table.column(prices.get(0)).high()
                        < 1e9
                && table.column(quantities.get(0)).type().scale()
                                + table.column(prices.get(0)).type().scale()
                        <= 6) {
            String amount = draft.define(
                    "gross_amount", Map.of("expr", Sql.name(quantities.get(0)) + " * " + Sql.name(prices.get(0))));
            draft.measures.put(amount, "sum");
            draft.reasons.add(
                    "%s is %s times %s, before any discount.".formatted(amount, quantities.get(0), prices.get(0)));
        }
    }

    /** A link is named after its dimension, unless that has several roles. */
    void finish() {
        Stream.concat(times.stream(), sideTimes.stream())
                .findFirst()
                .ifPresent(time -> draft.settings.put("time", time));
        for (Link link : links) {
            boolean alone = links.stream()
                            .filter(other -> other.dimension().equals(link.dimension()))
                            .count()
                    == 1;
            String name = ColumnNames.distinct(
                    alone ? link.dimension() : link.role(),
                    wish -> draft.links.containsKey(wish) || draft.has(wish + "_key"));
            Map<String, Object> spelt = new LinkedHashMap<>();
            spelt.put("dimension", link.dimension());
            spelt.put("by", Draft.oneOrList(link.by()));
            if (link.partly()) {
                spelt.put("unmatched", "unknown");
            }
            draft.links.put(name, name.equals(link.dimension()) && !link.partly() ? Draft.oneOrList(link.by()) : spelt);
        }
    }

    boolean isTimelessAndLinks(String dimension) {
        return !draft.settings.containsKey("time")
                && links.stream().anyMatch(link -> link.dimension().equals(dimension));
    }
}

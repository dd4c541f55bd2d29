package org.starwright.source.stage;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.starwright.source.convert.Convention;
import org.starwright.source.convert.Evidence;
import org.starwright.source.convert.Moments;
import org.starwright.source.convert.Spelling;
import org.starwright.sql.SqlType;

/** Settles each input's type and spellings from what has been seen of it. */
final class Settler {
    private static final int INTEGER_DIGITS = 19;

    private final StageRequest request;
    private final Map<Observations, Conventions> conventions = new LinkedHashMap<>();
    private final Map<Integer, Set<Convention>> shownInPart = new HashMap<>();

    Settler(StageRequest request, List<Observations> columns) {
        this.request = request;
        for (Observations column : columns) {
            column.family()
                    .filter(family -> !column.expectation().verbatim())
                    .ifPresent(family -> conventions.put(column, new Conventions(request, column, family)));
        }
        conventions.forEach((column, decider) -> column.byPart()
                .keySet()
                .forEach(part -> decider.shown(part)
                        .ifPresent(shown -> shownInPart
                                .computeIfAbsent(part, key -> EnumSet.noneOf(Convention.class))
                                .add(shown))));
    }

    /** Whether a sample cannot tell the column's convention in that part, or whether it is boolean. */
    boolean isOpen(Observations column, int part) {
        Conventions decider = conventions.get(column);
        return column.isLearningFrom(part) && (decider == null ? column.mayYetBeBoolean() : decider.isOpen(part));
    }

    Settlement settle(Observations column) {
        if (column.expectation().verbatim()) {
            SqlType type = verbatimType(column);
            Spelling plain = new Spelling(null, type.isMoment() ? List.of(Moments.ISO_DATE) : List.of(), false);
            return new Settlement(type, Collections.nCopies(request.parts().size(), plain), List.of(), null, true);
        }
        Conventions decider = conventions.get(column);
        Map<Integer, Convention> decided = new HashMap<>();
        List<Integer> undecided = new ArrayList<>();
        Evidence.Size size = Evidence.Size.NONE;
        if (decider != null) {
            for (int part : column.byPart().keySet()) {
                Optional<Convention> convention = decider.decide(part, shownInPart.getOrDefault(part, Set.of()));
                convention.ifPresent(found -> decided.put(part, found));
                if (convention.isEmpty() && decider.evidence(part).needsConvention() && !decider.isRecalled(part)) {
                    undecided.add(part);
                }
                size = size.and(decider.evidence(part).size(convention.orElse(null)));
            }
        }
        SqlType type = type(column, size);
        List<Evidence.Layout> layouts = layoutsByFrequency(column);
        List<Spelling> spellings = IntStream.range(0, request.parts().size())
                .mapToObj(part -> new Spelling(
                        decided.get(part),
                        type.isMoment() || type.is(SqlType.Kind.TIME)
                                ? patterns(column, part, layouts, decided.get(part))
                                : List.of(),
                        column.input().type() != null))
                .toList();
        return new Settlement(type, spellings, undecided, decider == null ? null : decider.history(), false);
    }

    /** It never widens but to text, since 2 would then be 2.0. */
    private static SqlType verbatimType(Observations column) {
        SqlType guess =
                Objects.requireNonNullElseGet(column.expectation().base(), () -> type(column, Evidence.Size.NONE));
        return guess.hasOneSpelling()
                        && !column.isRefuted()
                        && column.evidence().noneMatch(Evidence::needsConvention)
                ? guess
                : SqlType.TEXT;
    }

    private static List<Evidence.Layout> layoutsByFrequency(Observations column) {
        Map<Evidence.Layout, Long> counts = new LinkedHashMap<>();
        column.evidence()
                .forEach(evidence ->
                        evidence.layouts().forEach((layout, count) -> counts.merge(layout, count, Long::sum)));
        return counts.keySet().stream()
                .sorted(Comparator.comparing(counts::get, Comparator.reverseOrder()))
                .toList();
    }

    private static List<String> patterns(
            Observations column, int part, List<Evidence.Layout> layouts, @Nullable Convention order) {
        String format = column.input().format();
        if (format != null) {
            return column.traits(part).hasDateCells()
                    ? List.of(
                            Moments.ISO_DATE,
                            Moments.ISO_TIMESTAMP,
                            format,
                            SqlType.TIME.equals(column.expectation().base())
                                    ? "HH:mm:ss[.SSS]"
                                    : "yyyy-MM-dd HH:mm:ss.SSS")
                    : List.of(format);
        }
        return layouts.stream()
                .filter(layout -> layout.needs() == null || layout.needs() == order)
                .map(Evidence.Layout::pattern)
                .toList();
    }

    private static SqlType type(Observations column, Evidence.Size size) {
        SqlType base = column.expectation().base();
        if (base != null) {
            return column.expectation().fixed() ? base : widened(base, column, size);
        }
        if (column.input().type() != null) {
            return decimal(size.whole(), size.written(), size.needed());
        }
        return column.family()
                .map(family -> switch (family) {
                    case NUMBER ->
                        size.written() > 0
                                ? decimal(size.whole(), size.written(), size.needed())
                                : size.beyondInteger() ? SqlType.TEXT : SqlType.INTEGER;
                    case MOMENT -> column.evidence().anyMatch(Evidence::hasTimes) ? SqlType.TIMESTAMP : SqlType.DATE;
                    case TIME -> SqlType.TIME;
                    case BOOLEAN -> SqlType.BOOLEAN;
                })
                .orElse(column.isEmpty() && !column.isRefuted() ? SqlType.UNTYPED : SqlType.TEXT);
    }

    /** The wider type also holds every value that the narrower could, as far as 38 digits go: those are stored. */
    private static SqlType widened(SqlType base, Observations column, Evidence.Size size) {
        if (base.is(SqlType.Kind.DATE)) {
            return column.evidence().anyMatch(Evidence::hasTimesPastMidnight) ? SqlType.TIMESTAMP : base;
        }
        boolean integer = base.is(SqlType.Kind.INTEGER);
        int whole = integer ? INTEGER_DIGITS : base.size() - base.scale();
        boolean finer = size.needed() > base.scale() && !column.input().round();
        boolean larger = integer ? size.beyondInteger() : size.whole() > whole;
        if (!(integer || base.is(SqlType.Kind.DECIMAL)) || !(finer || larger)) {
            return base;
        }
        int keptWhole = Math.max(size.whole(), Math.min(whole, INTEGER_DIGITS));
        int scale = finer
                ? Math.max(base.scale(), Math.min(size.written(), SqlType.MOST_DIGITS - keptWhole))
                : base.scale();
        return decimal(keptWhole, scale, scale);
    }

    private static SqlType decimal(int whole, int written, int needed) {
        int scale = whole + written <= SqlType.MOST_DIGITS ? written : needed;
        return SqlType.decimal(
                whole + scale <= SqlType.FAST_DIGITS && scale < SqlType.FAST_DIGITS
                        ? SqlType.FAST_DIGITS
                        : SqlType.MOST_DIGITS,
                scale);
    }
}

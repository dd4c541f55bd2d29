package org.starwright.history;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What a dimension must hold, worked out member by member from the rows that it was given. Times are day numbers. */
final class ReferenceDimension {
    static final int BEGINNING = Integer.MIN_VALUE;
    static final int END = Integer.MAX_VALUE;

    /** Zone is of types 2, 3 and 6, size of type 2, label of type 1 and origin of type 0. */
    record Values(@Nullable String zone, int size, @Nullable String label, String origin, boolean gone) {}

    /** A source row. One without values is rejected, and one without a member has an unreadable key. */
    record SourceRow(
            @Nullable String member, int time, @Nullable Values values) {}

    record Version(
            int from,
            int to,
            Values values,
            @Nullable String previousZone,
            @Nullable String currentZone) {}

    /** Without values, the member was missing. Its stamp is the time of the member's latest row, which may be earlier. */
    private record Observation(@Nullable Values values, int stamp) {}

    private final boolean deletesMissing;
    private final Map<String, NavigableMap<Integer, Observation>> members = new TreeMap<>();
    private final Map<Integer, List<SourceRow>> extracts = new TreeMap<>();

    ReferenceDimension(boolean deletesMissing) {
        this.deletesMissing = deletesMissing;
    }

    /** Rows without a time of their own. */
    void undated(List<SourceRow> rows, int now) {
        observeExtract(rows, now);
    }

    /** An extract for one time, which replaces any other for that time. */
    void extract(List<SourceRow> rows, int time) {
        extracts.put(time, rows);
        members.clear();
        extracts.forEach((at, extract) -> observeExtract(extract, at));
    }

    /** Rows that say when they changed. */
    void changes(List<SourceRow> rows, int now) {
        for (SourceRow row :
                rows.stream().sorted(Comparator.comparingInt(SourceRow::time)).toList()) {
            if (row.member() != null && row.values() != null) {
                change(row.member(), row.time(), row.values(), now);
            }
        }
        observeMissing(rows, now);
    }

    private void change(String member, int time, Values values, int now) {
        NavigableMap<Integer, Observation> seen = observations(member);
        if (time == latestDated(member)) {
            if (!values.equals(seen.lastEntry().getValue().values())) {
                seen.put(now, new Observation(values, time));
            }
        } else if (!seen.containsValue(new Observation(values, time))) {
            seen.tailMap(time, true).values().removeIf(undated -> undated.stamp() <= time);
            seen.put(time, new Observation(values, time));
        }
    }

    int latestDated(String member) {
        return members.getOrDefault(member, new TreeMap<>()).values().stream()
                .mapToInt(Observation::stamp)
                .max()
                .orElse(BEGINNING);
    }

    private void observeExtract(List<SourceRow> rows, int time) {
        for (SourceRow row : rows) {
            if (row.member() != null && row.values() != null) {
                observations(row.member()).put(time, new Observation(row.values(), time));
            }
        }
        observeMissing(rows, time);
    }

    private void observeMissing(List<SourceRow> rows, int time) {
        List<@Nullable String> present = new ArrayList<>();
        rows.forEach(row -> present.add(row.member()));
        if (deletesMissing && !present.contains(null)) {
            members.forEach((member, seen) -> {
                if (!present.contains(member)) {
                    seen.put(time, new Observation(null, latestDated(member)));
                }
            });
        }
    }

    private NavigableMap<Integer, Observation> observations(String member) {
        return members.computeIfAbsent(member, unseen -> new TreeMap<>());
    }

    Map<String, List<Version>> versions() {
        Map<String, List<Version>> versions = new TreeMap<>();
        members.forEach((member, seen) -> versions.put(member, versions(states(seen))));
        return versions;
    }

    /** The member's values from each time on. A deletion keeps the last values. */
    private static NavigableMap<Integer, Values> states(NavigableMap<Integer, Observation> seen) {
        NavigableMap<Integer, Values> states = new TreeMap<>();
        seen.forEach((time, observation) -> {
            Values values = observation.values();
            if (states.isEmpty() || (values != null && !values.gone())) {
                states.put(time, Objects.requireNonNull(values));
            } else {
                Values last = states.lastEntry().getValue();
                states.put(time, new Values(last.zone(), last.size(), last.label(), last.origin(), true));
            }
        });
        return states;
    }

    private static List<Version> versions(NavigableMap<Integer, Values> states) {
        Values first = states.firstEntry().getValue();
        Values last = states.lastEntry().getValue();
        NavigableMap<Integer, Values> starts = new TreeMap<>();
        states.forEach((time, state) -> {
            Values stored = new Values(state.zone(), state.size(), last.label(), first.origin(), state.gone());
            if (starts.isEmpty()) {
                starts.put(BEGINNING, stored);
            } else if (!stored.equals(starts.lastEntry().getValue())) {
                starts.put(time, stored);
            }
        });
        List<Version> versions = new ArrayList<>();
        String previous = null;
        String zone = first.zone();
        for (Map.Entry<Integer, Values> start : starts.entrySet()) {
            if (!Objects.equals(zone, start.getValue().zone())) {
                previous = zone;
                zone = start.getValue().zone();
            }
            int to = Objects.requireNonNullElse(starts.higherKey(start.getKey()), END);
            versions.add(new Version(start.getKey(), to, start.getValue(), previous, last.zone()));
        }
        return versions;
    }
}

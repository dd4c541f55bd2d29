package org.starwright.history;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** What a keyed fact must hold: of each unit, the sending with the highest standing. */
final class ReferenceFact {
    record Line(int order, int line, int amount, int time, boolean gone) {}

    private record Sending(int standing, List<Line> lines) {}

    private final boolean dated;
    private final boolean wholeOrders;
    private final Map<String, Sending> winners = new TreeMap<>();

    /**
     * @param dated whether a row's time gives its standing, and not its file's rank
     * @param wholeOrders whether the unit that is sent is an order, and not a line
     */
    ReferenceFact(boolean dated, boolean wholeOrders) {
        this.dated = dated;
        this.wholeOrders = wholeOrders;
    }

    void load(List<Line> file, int rank) {
        file.stream()
                .collect(Collectors.groupingBy(line -> line.order() + (wholeOrders ? "" : "/" + line.line())))
                .forEach((unit, lines) -> winners.merge(
                        unit,
                        new Sending(dated ? lines.get(0).time() : rank, lines),
                        (held, sent) -> sent.standing() >= held.standing() ? sent : held));
    }

    List<Line> lines() {
        return winners.values().stream()
                .flatMap(sending -> sending.lines().stream())
                .filter(line -> !line.gone())
                .toList();
    }
}

package org.starwright.spark.tasks;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BaseOrdering;
import org.apache.spark.sql.catalyst.expressions.InterpretedOrdering;
import org.jspecify.annotations.Nullable;
import org.starwright.spark.plan.Nodes;
import org.starwright.spark.plan.Scala;
import scala.collection.immutable.Seq;

/** Tells without a shuffle that rows ascend in all their columns together, as those of a sorted extract do. */
public final class Ascent implements FlatMapFunction<Iterator<InternalRow>, Ascent.Stretch> {
    /** A partition may hold several files, each ascending. Past this many stretches, the rows count as unsorted. */
    private static final int MOST_STRETCHES = 200;

    private final List<BaseOrdering> columns;

    /** Neighbouring rows that ascend. The ends are null for rows that do not. */
    public record Stretch(
            @Nullable InternalRow first, @Nullable InternalRow last) implements Serializable {}

    private Ascent(List<BaseOrdering> columns) {
        this.columns = columns;
    }

    public static Ascent of(Seq<Attribute> columns) {
        return new Ascent(Scala.list(columns).stream()
                .<BaseOrdering>map(
                        column -> new InterpretedOrdering(Scala.seq(List.of(Nodes.ascending(column))), columns))
                .toList());
    }

    private boolean precedes(@Nullable InternalRow earlier, @Nullable InternalRow later) {
        for (BaseOrdering column : columns) {
            if (column.compare(earlier, later) >= 0) {
                return false;
            }
        }
        return true;
    }

    @Override
    public Iterator<Stretch> call(Iterator<InternalRow> rows) {
        List<Stretch> stretches = new ArrayList<>();
        InternalRow first = null;
        InternalRow last = null;
        while (rows.hasNext()) {
            InternalRow row = rows.next().copy();
            if (row.anyNull() || stretches.size() == MOST_STRETCHES) {
                return List.of(new Stretch(null, null)).iterator();
            }
            if (last == null) {
                first = row;
            } else if (!precedes(last, row)) {
                stretches.add(new Stretch(first, last));
                first = row;
            }
            last = row;
        }
        if (last != null) {
            stretches.add(new Stretch(first, last));
        }
        return stretches.iterator();
    }

    /** Whether all partitions' stretches, put in order, ascend as one. */
    public boolean join(List<Stretch> stretches) {
        if (stretches.stream().anyMatch(stretch -> stretch.first() == null)) {
            return false;
        }
        List<Stretch> sorted = stretches.stream()
                .sorted((left, right) -> columns.get(0).compare(left.first(), right.first()))
                .toList();
        return IntStream.range(1, sorted.size())
                .allMatch(index ->
                        precedes(sorted.get(index - 1).last(), sorted.get(index).first()));
    }
}

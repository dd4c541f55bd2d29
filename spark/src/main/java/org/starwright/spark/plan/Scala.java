package org.starwright.spark.plan;

import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import scala.PartialFunction;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;
import scala.runtime.AbstractPartialFunction;

/** Carries lists and functions between Java and Spark's Scala. */
public final class Scala {
    private Scala() {}

    public static <T> Seq<T> seq(List<? extends T> items) {
        return CollectionConverters.asScala(Collections.<T>unmodifiableList(items))
                .toVector();
    }

    public static <T> Seq<T> none() {
        return seq(List.of());
    }

    public static <K, V> scala.collection.immutable.Map<K, V> noEntries() {
        return scala.collection.immutable.Map$.MODULE$.empty();
    }

    public static <T> List<T> list(scala.collection.Seq<T> items) {
        return List.copyOf(CollectionConverters.asJava(items));
    }

    /** A rule for a tree's transformation. It gives back each node that it leaves alone. */
    public static <T> PartialFunction<T, T> rule(UnaryOperator<T> change) {
        return new AbstractPartialFunction<>() {
            @Override
            public boolean isDefinedAt(T node) {
                return true;
            }

            @Override
            public T apply(T node) {
                return change.apply(node);
            }

            @Override
            public <A extends T, B> B applyOrElse(A node, scala.Function1<A, B> otherwise) {
                @SuppressWarnings("unchecked") // B is a supertype of T, which Java cannot say.
                B changed = (B) change.apply(node);
                return changed;
            }
        };
    }

    /** The nodes of a plan, with those of its subqueries. */
    public static List<LogicalPlan> nodes(LogicalPlan plan) {
        return list(plan.collectWithSubqueries(rule(UnaryOperator.<LogicalPlan>identity())));
    }
}

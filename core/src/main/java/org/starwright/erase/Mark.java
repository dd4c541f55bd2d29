package org.starwright.erase;

import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.starwright.row.RunContext;
import org.starwright.source.part.Cells;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;

/**
 * Says that the rows of one dataset which have a member's key may not hold values in some columns.
 *
 * @param by the dataset's columns that hold the key, part by part
 */
record Mark(Member member, String dataset, List<String> by, Set<String> columns) {

    /**
     * An erased member, of whom nothing is remembered but the business key.
     *
     * @param key each part as text, in the form in which it is matched
     * @param types each part's type, as the model spells it
     */
    record Member(String dimension, List<String> key, List<String> types, boolean ignoreCase) {
        /** Whether a source's cells spell the key. */
        boolean hasKey(List<String> cells) {
            return IntStream.range(0, key.size()).allMatch(part -> {
                String cell = Cells.trim(cells.get(part));
                String text =
                        types.get(part).equals("integer") ? cell.replaceFirst("^\\+?0*(\\d+?)(\\.0*)?$", "$1") : cell;
                return ignoreCase ? text.equalsIgnoreCase(key.get(part)) : text.equals(key.get(part));
            });
        }

        boolean isMentionedIn(String text) {
            return key.stream().allMatch(part -> Mentions.in(text, List.of(part)));
        }
    }

    /** What the marks of several members can have in common. */
    List<Object> shape() {
        return List.of(by, columns, member.types(), member.ignoreCase());
    }

    /**
     * Holds for the rows of any of these marks, which have one shape. Keys are compared in the dimension's types.
     *
     * @param types of the rows' columns
     */
    static String rows(List<Mark> marks, RunContext context, Function<String, SqlType> types) {
        Mark first = marks.get(0);
        List<String> parts = IntStream.range(0, first.by.size())
                .mapToObj(part ->
                        first.keyText(context, part, Sql.name(first.by.get(part)), types.apply(first.by.get(part))))
                .toList();
        return "coalesce(%s, false)"
                .formatted(
                        parts.size() == 1
                                ? "%s IN (%s)"
                                        .formatted(
                                                parts.get(0),
                                                Sql.list(
                                                        marks,
                                                        mark -> Sql.literal(mark.member
                                                                .key()
                                                                .get(0))))
                                : Sql.any(
                                        marks,
                                        mark -> Sql.all(
                                                IntStream.range(0, parts.size())
                                                        .boxed()
                                                        .toList(),
                                                part -> parts.get(part) + " = "
                                                        + Sql.literal(mark.member
                                                                .key()
                                                                .get(part)))));
    }

    /** A value as the text that one part of the key is matched by. */
    String keyText(RunContext context, int part, String value, SqlType type) {
        SqlType keyType = SqlType.parse(member.types().get(part)).orElse(SqlType.TEXT);
        String text = Sql.cast(context.convert(value, type, keyType), SqlType.TEXT);
        return member.ignoreCase() ? "lower(" + text + ")" : text;
    }
}

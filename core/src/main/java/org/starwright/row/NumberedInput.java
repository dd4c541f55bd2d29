package org.starwright.row;

import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import org.starwright.source.Lexicon;
import org.starwright.sql.Sql;

/**
 * An input that was staged by a {@link Lexicon}. Its text costs a join, so those who can do without it use the working
 * columns {@link #number} and {@link #rest}, of which one is null.
 *
 * @param whole whether every value has a number
 */
public record NumberedInput(String name, Lexicon lexicon, boolean whole) {
    public String number() {
        return Lexicon.numberOf(name);
    }

    /** The column of the texts that have no number. */
    public String rest() {
        return "_rest_" + name;
    }

    public List<String> columns() {
        return List.of(number(), rest());
    }

    /** The text in a row of {@code w}, given {@link #join}. */
    String text() {
        return "coalesce(%s, %s.text)".formatted(Sql.qualified("w", rest()), Sql.name("_lexicon_" + name));
    }

    String join() {
        return "LEFT JOIN %1$s %2$s ON %2$s.number = %3$s"
                .formatted(lexicon.relation(), Sql.name("_lexicon_" + name), Sql.qualified("w", number()));
    }

    /** The relation with these inputs' texts added. */
    public static String spelt(String relation, Collection<NumberedInput> inputs) {
        return inputs.isEmpty()
                ? relation
                : "(SELECT w.*, %s FROM %s w %s)"
                        .formatted(
                                Sql.list(inputs, input -> Sql.as(input.text(), input.name)),
                                relation,
                                inputs.stream().map(NumberedInput::join).collect(Collectors.joining(" ")));
    }
}

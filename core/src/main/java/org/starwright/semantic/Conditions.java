package org.starwright.semantic;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.starwright.engine.EngineException;
import org.starwright.engine.SqlParser;
import org.starwright.error.StarwrightException;
import org.starwright.sql.Sql;

/** Turns the conditions of a query, which name attributes and measures, into SQL. */
final class Conditions {
    /** {@code LINK.ATTRIBUTE=VALUE}, whose value needs no quotes. */
    private static final Pattern SHORT_FORM = Pattern.compile("([^=<>!]*[^=<>!\\s])=([^\\s'\"(=][^'\"()=<>]*)");

    /** The words of SQL that mean an attribute only in quotes or after its link. */
    private static final Set<String> KEYWORDS = Set.of(
            "and",
            "or",
            "not",
            "in",
            "is",
            "null",
            "true",
            "false",
            "like",
            "ilike",
            "between",
            "case",
            "when",
            "then",
            "else",
            "end",
            "as",
            "from",
            "distinct",
            "interval");

    private final Vocabulary vocabulary;
    private final SqlParser parser;

    Conditions(Vocabulary vocabulary, SqlParser parser) {
        this.vocabulary = vocabulary;
        this.parser = parser;
    }

    String onRows(String condition, Function<Selection, String> spelling) {
        Matcher equality = SHORT_FORM.matcher(condition);
        if (equality.matches()
                && vocabulary
                        .findAttribute(equality.group(2))
                        .filter(other -> equality.group(2).contains("."))
                        .isEmpty()) {
            Optional<Selection> attribute = vocabulary
                    .findAttribute(equality.group(1))
                    .filter(found -> !found.column().type().isNumber());
            if (attribute.isPresent()) {
                return spelling.apply(attribute.get()) + " = " + Sql.literal(equality.group(2));
            }
        }
        return rewritten(condition, "--where", name -> {
            Optional<Selection> found = vocabulary.find(name.path());
            if (found.isEmpty()
                    && name.path().size() == 2
                    && vocabulary.isDimension(name.path().get(0))) {
                return Optional.of(spelling.apply(vocabulary.attribute(name.text(), "--where")));
            }
            if (found.isEmpty() && vocabulary.findMeasure(name.text()).isPresent()) {
                throw StarwrightException.model(
                        null, "--where tests rows, and " + name.text() + " is a measure.", "Test it with --having.");
            }
            return found.map(spelling);
        });
    }

    String onTotals(String condition, Function<Metric, String> spelling) {
        return rewritten(
                condition,
                "--having",
                name -> Optional.of(spelling.apply(vocabulary.measure(name.text(), "--having"))));
    }

    private String rewritten(String condition, String option, Function<Token, Optional<String>> meaning) {
        List<Token> tokens = Token.split(condition);
        StringBuilder sql = new StringBuilder();
        for (int index = 0; index < tokens.size(); index++) {
            Token token = tokens.get(index);
            sql.append(
                    token.isName() && !isSyntax(tokens, index)
                            ? meaning.apply(token).orElse(token.text())
                            : token.text());
        }
        try {
            parser.expression(sql.toString());
        } catch (EngineException refusal) {
            throw StarwrightException.model(
                    null,
                    "%s \"%s\" is not a SQL condition: %s".formatted(option, condition, refusal.reason()),
                    "Write text in single quotes, and a name with spaces or signs in [brackets].");
        }
        return Sql.enclosed(sql.toString());
    }

    /** Whether a word is a keyword, a function, a type or a unit, as in {@code year(x)} and {@code DATE '2024-05-01'}. */
    private static boolean isSyntax(List<Token> tokens, int index) {
        String before = neighbour(tokens, index, -1);
        String after = neighbour(tokens, index, 1);
        return tokens.get(index).isWord()
                && (KEYWORDS.contains(tokens.get(index).text().toLowerCase(Locale.ROOT))
                        || after.matches("(?s)\\(|'.*|from")
                        || before.matches("(?s)as|:|'.*|\\d.*"));
    }

    private static String neighbour(List<Token> tokens, int index, int step) {
        for (int other = index + step; other >= 0 && other < tokens.size(); other += step) {
            if (!tokens.get(other).isBlank()) {
                return tokens.get(other).text().toLowerCase(Locale.ROOT);
            }
        }
        return "";
    }
}

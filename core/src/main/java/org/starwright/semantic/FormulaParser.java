package org.starwright.semantic;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.starwright.error.Hints;
import org.starwright.error.StarwrightException;
import org.starwright.model.Located;

/** Reads a formula: measures, numbers, arithmetic, comparisons, CASE and the engine's functions. */
final class FormulaParser {
    private static final int MOST_TOKENS = 500;

    /** The infix operators, loosest first. */
    private static final List<List<String>> OPERATORS = List.of(
            List.of("OR"),
            List.of("AND"),
            List.of("=", "<>", "!=", "<", "<=", ">", ">="),
            List.of("+", "-"),
            List.of("*", "/", "%"));

    private static final int COMPARISON = 2;

    private final Located formula;
    private final String subject;
    private final List<String> measures;
    private final List<Token> tokens;
    private int next;

    private FormulaParser(Located formula, List<String> measures, String subject) {
        this.formula = formula;
        this.measures = measures;
        this.subject = subject;
        this.tokens = Token.split(formula.text()).stream()
                .filter(token -> !token.isBlank())
                .toList();
    }

    static Formula parse(Located formula, List<String> measures, String subject) {
        FormulaParser parser = new FormulaParser(formula, measures, subject);
        if (parser.tokens.size() > MOST_TOKENS) {
            throw parser.error(
                    "passes the limit of " + MOST_TOKENS + " names, numbers and signs.",
                    "Split it into several measures.");
        }
        Formula parsed = parser.operation(0);
        if (parser.next < parser.tokens.size()) {
            throw parser.unexpected("an operator");
        }
        return parsed;
    }

    private Formula operation(int level) {
        if (level == OPERATORS.size()) {
            return operand();
        }
        if (level == COMPARISON && accept("NOT")) {
            return new Formula.Operation("NOT %s", List.of(operation(level)));
        }
        Formula left = operation(level + 1);
        for (String operator = acceptAny(OPERATORS.get(level));
                operator != null;
                operator = acceptAny(OPERATORS.get(level))) {
            left = new Formula.Operation(
                    "%s " + operator.replace("%", "%%") + " %s", List.of(left, operation(level + 1)));
        }
        if (level == COMPARISON && accept("IS")) {
            String pattern = accept("NOT") ? "%s IS NOT NULL" : "%s IS NULL";
            expect("NULL");
            return new Formula.Operation(pattern, List.of(left));
        }
        return left;
    }

    private Formula operand() {
        if (accept("-")) {
            return new Formula.Operation("%s - %s", List.of(new Formula.Constant("0"), operand()));
        }
        if (accept("(")) {
            Formula inner = operation(0);
            expect(")");
            return inner;
        }
        if (accept("NULL")) {
            return new Formula.Constant("NULL");
        }
        if (accept("CASE")) {
            return cases();
        }
        if (next == tokens.size()
                || !(tokens.get(next).isName() || tokens.get(next).text().matches("(?s)\\.?\\d.*|'.*'"))) {
            throw unexpected("a measure or a number");
        }
        Token token = tokens.get(next++);
        if (!token.isName()) {
            return new Formula.Constant(token.text().startsWith(".") ? "0" + token.text() : token.text());
        }
        return token.isWord() && accept("(") ? call(token.text().toLowerCase(Locale.ROOT)) : reference(token);
    }

    private Formula reference(Token token) {
        String name = token.path().size() == 2 && token.path().get(0).equalsIgnoreCase("measures")
                ? token.last()
                : String.join(".", token.path());
        return new Formula.Reference(
                measures.stream()
                        .filter(name::equalsIgnoreCase)
                        .findFirst()
                        .orElseThrow(
                                () -> error(
                                        "names '" + name + "', which is no measure.",
                                        Hints.nearest(name, measures)
                                                + " A formula is computed from measures, and a name with spaces or signs stands in [brackets].")));
    }

    private Formula call(String function) {
        List<Formula> arguments = new ArrayList<>();
        if (!accept(")")) {
            do {
                arguments.add(operation(0));
            } while (accept(","));
            expect(")");
        }
        return new Formula.Call(function, arguments);
    }

    private Formula cases() {
        List<Formula> operands = new ArrayList<>();
        expect("WHEN");
        do {
            operands.add(operation(0));
            expect("THEN");
            operands.add(operation(0));
        } while (accept("WHEN"));
        String branches = " WHEN %s THEN %s".repeat(operands.size() / 2);
        operands.add(accept("ELSE") ? operation(0) : new Formula.Constant("NULL"));
        expect("END");
        return new Formula.Operation("CASE" + branches + " ELSE %s END", operands);
    }

    private @Nullable String acceptAny(List<String> words) {
        return words.stream().filter(this::accept).findFirst().orElse(null);
    }

    private boolean accept(String word) {
        boolean found = next < tokens.size() && tokens.get(next).text().equalsIgnoreCase(word);
        if (found) {
            next++;
        }
        return found;
    }

    private void expect(String word) {
        if (!accept(word)) {
            throw unexpected("'" + word + "'");
        }
    }

    private StarwrightException unexpected(String wanted) {
        return error(
                (next == tokens.size() ? "ends" : "has '" + tokens.get(next).text() + "'") + " where " + wanted
                        + " should be.",
                "Write measures, numbers, + - * /, CASE WHEN and functions. A name with spaces or signs stands in [brackets].");
    }

    private StarwrightException error(String problem, String hint) {
        return StarwrightException.model(formula.position(), subject + " " + problem, hint);
    }
}

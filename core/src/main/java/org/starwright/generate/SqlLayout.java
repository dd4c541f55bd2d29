package org.starwright.generate;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Lays SQL out on lines: what fits stays on one, and the rest breaks at clauses, then at commas and operators, then in
 * brackets. It changes only white space and needless quotes, so it is safe on any SQL that users may write.
 */
final class SqlLayout {
    private static final int WIDTH = 110;
    private static final String INDENT = "  ";
    private static final Pattern TOKEN = Pattern.compile(
            "(\\s*+)([eE]'(?:[^'\\\\]++|\\\\.|'')*+'|'(?:[^']++|'')*+'|\"(?:[^\"]++|\"\")*+\"|--[^\\n]*+|/\\*.*?\\*/"
                    + "|\\$([A-Za-z_]*)\\$.*?\\$\\3\\$|[\\p{L}\\p{N}_]++|\\S)",
            Pattern.DOTALL);
    private static final Pattern PLAIN_NAME = Pattern.compile("\"[a-z_][a-z0-9_]*\"");
    private static final Set<String> CLAUSES = Set.of(
            "WITH", "SELECT", "FROM", "WHERE", "GROUP", "HAVING", "QUALIFY", "WINDOW", "ORDER", "LIMIT", "UNION",
            "EXCEPT", "VALUES", "SET", "JOIN", "LEFT", "FULL", "CROSS", "SEMI", "ANTI", "ASOF");
    private static final Set<String> BINDING =
            Set.of("DISTINCT", "DELETE", "LEFT", "FULL", "CROSS", "SEMI", "ANTI", "ASOF");
    private static final List<Set<String>> OPERATORS =
            List.of(Set.of("WHEN", "ELSE"), Set.of("ON", "AND", "OR", "THEN"));

    private static final Map<String, String> BRACKETS = Map.of("(", ")", "[", "]", "{", "}", "CASE", "END");

    private final Set<String> keywords;
    private final StringBuilder text = new StringBuilder();

    /**
     * A token, or a pair of brackets with all that is in them. CASE and END count as brackets.
     *
     * @param flat its text on one line
     * @param open the opening bracket; empty for a token
     */
    private record Piece(boolean spaced, String flat, String open, List<Piece> inner, String close) {
        Piece(boolean spaced, String token) {
            this(spaced, token, "", List.of(), "");
        }

        boolean isIn(Set<String> words) {
            return spaced && inner.isEmpty() && words.contains(flat.toUpperCase(Locale.ROOT));
        }
    }

    private SqlLayout(Set<String> keywords) {
        this.keywords = keywords;
    }

    /**
     * Lays out one statement.
     *
     * @param keywords in lower case; a name that is one of them keeps its quotes
     */
    static String of(String sql, Set<String> keywords) {
        SqlLayout layout = new SqlLayout(keywords);
        layout.write(layout.parse(TOKEN.matcher(sql), ""), 0, 0);
        return layout.text.toString();
    }

    private List<Piece> parse(Matcher tokens, String close) {
        List<Piece> pieces = new ArrayList<>();
        while (tokens.find() && !(tokens.group(2).equalsIgnoreCase(close) && !isName(pieces, close))) {
            boolean spaced = !tokens.group(1).isEmpty();
            String token = tokens.group(2);
            String closing = BRACKETS.get(token.toUpperCase(Locale.ROOT));
            if (closing != null && !isName(pieces, token)) {
                List<Piece> inner = parse(tokens, closing);
                String gap = token.length() > 1 ? " " : "";
                pieces.add(new Piece(spaced, token + gap + flat(inner) + gap + closing, token, inner, closing));
            } else if (token.startsWith("--")) {
                pieces.add(new Piece(spaced, token + "\n"));
            } else {
                String name = PLAIN_NAME.matcher(token).matches() ? token.substring(1, token.length() - 1) : token;
                boolean bare = !keywords.contains(name) && standsApart(pieces, spaced);
                pieces.add(new Piece(spaced, bare ? name : token));
            }
        }
        return pieces;
    }

    /** Whether a word such as END is a column's name here. */
    private static boolean isName(List<Piece> before, String token) {
        return token.length() > 1
                && !before.isEmpty()
                && Set.of(".", "AS")
                        .contains(before.get(before.size() - 1).flat().toUpperCase(Locale.ROOT));
    }

    private static boolean standsApart(List<Piece> before, boolean spaced) {
        return spaced
                || before.isEmpty()
                || Set.of(".", ",").contains(before.get(before.size() - 1).flat());
    }

    private static String flat(List<Piece> pieces) {
        StringBuilder line = new StringBuilder();
        pieces.forEach(piece ->
                line.append(piece.spaced() && !line.isEmpty() ? " " : "").append(piece.flat()));
        return line.toString();
    }

    private boolean fits(String more) {
        return text.length() - text.lastIndexOf("\n") + more.length() <= WIDTH;
    }

    private void newLine(int depth) {
        text.append('\n').append(INDENT.repeat(depth));
    }

    /** Writes the pieces from where the text stands, breaking them by this rule or a later one. */
    private void write(List<Piece> pieces, int depth, int rule) {
        if (fits(flat(pieces))) {
            text.append(flat(pieces));
        } else if (rule > 1 + OPERATORS.size()) {
            writeBrackets(pieces, depth);
        } else {
            List<List<Piece>> parts = split(pieces, rule);
            boolean hangs = rule > 0 && rule != 2 && parts.size() > 1;
            for (int index = 0; index < parts.size(); index++) {
                List<Piece> part = parts.get(index);
                boolean bareList = rule == 1
                        && !Set.of("SELECT", "VALUES", "SET")
                                .contains(pieces.get(0).flat());
                int inner = hangs && !bareList ? depth + 1 : depth;
                if (index > 0) {
                    newLine(inner);
                }
                write(part, index == 0 && rule > 1 ? depth : inner, rule + 1);
            }
        }
    }

    private static List<List<Piece>> split(List<Piece> pieces, int rule) {
        List<List<Piece>> parts = new ArrayList<>();
        int start = 0;
        for (int index = 1; index < pieces.size(); index++) {
            Piece piece = pieces.get(index);
            String before = pieces.get(index - 1).flat().toUpperCase(Locale.ROOT);
            boolean breaks = switch (rule) {
                case 0 -> piece.isIn(CLAUSES) && !BINDING.contains(before);
                case 1 ->
                    before.equals(",")
                            || (index == 1 && before.equals("SELECT") && piece.spaced() && !piece.isIn(BINDING));
                default -> piece.isIn(OPERATORS.get(rule - 2));
            };
            if (breaks) {
                parts.add(pieces.subList(start, index));
                start = index;
            }
        }
        parts.add(pieces.subList(start, pieces.size()));
        return parts;
    }

    private void writeBrackets(List<Piece> pieces, int depth) {
        for (int index = 0; index < pieces.size(); index++) {
            Piece piece = pieces.get(index);
            text.append(piece.spaced() && index > 0 ? " " : "");
            if (piece.inner().isEmpty() || fits(piece.flat()) || piece.flat().length() < WIDTH / 4) {
                text.append(piece.flat());
            } else {
                text.append(piece.open());
                newLine(depth + 1);
                write(piece.inner(), depth + 1, 0);
                newLine(depth);
                text.append(piece.close());
            }
        }
    }
}

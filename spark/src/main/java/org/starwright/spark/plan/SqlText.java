package org.starwright.spark.plan;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.starwright.engine.TableName;

/** Takes standard SQL apart as far as its quotes, comments and brackets go. */
public final class SqlText {
    private static final Pattern TOKEN = Pattern.compile(
            "'[^']*+(?:''[^']*+)*+'|\"[^\"]*+(?:\"\"[^\"]*+)*+\"|--[^\\n]*+|/\\*.*?\\*/|\\w++|::|\\S", Pattern.DOTALL);
    private static final Set<String> TEXT_TYPES = Set.of("text", "varchar");

    private SqlText() {}

    /** The text as Spark's parser wants it: names in backticks, backslashes that escape, and STRING for any text type. */
    public static String forSpark(String sql) {
        StringBuilder spelt = new StringBuilder();
        Deque<Boolean> inCast = new ArrayDeque<>();
        String before = "";
        int done = 0;
        for (Matcher tokens = TOKEN.matcher(sql); tokens.find(); done = tokens.end()) {
            String token = tokens.group();
            String word = token.toLowerCase(Locale.ROOT);
            boolean isType = (before.equals("::") || (before.equals("as") && Boolean.TRUE.equals(inCast.peek())))
                    && !sql.startsWith("(", tokens.end());
            spelt.append(sql, done, tokens.start())
                    .append(isType && TEXT_TYPES.contains(word) ? "STRING" : spell(token));
            if (token.equals("(")) {
                inCast.push(before.equals("cast") || before.equals("try_cast"));
            } else if (token.equals(")")) {
                inCast.poll();
            }
            before = word;
        }
        return spelt.toString();
    }

    private static String spell(String token) {
        if (isComment(token)) {
            return " ";
        }
        if (!isQuoted(token)) {
            return token;
        }
        return token.charAt(0) == '"'
                ? '`' + unquoted(token).replace("`", "``") + '`'
                : "'" + unquoted(token).replace("\\", "\\\\").replace("'", "\\'") + "'";
    }

    private static boolean isComment(String token) {
        return token.startsWith("--") || token.startsWith("/*");
    }

    private static boolean isQuoted(String token) {
        return token.length() > 1 && (token.charAt(0) == '"' || token.charAt(0) == '\'');
    }

    private static String unquoted(String token) {
        String quote = token.substring(0, 1);
        return isQuoted(token) ? token.substring(1, token.length() - 1).replace(quote + quote, quote) : token;
    }

    /** A text of the same length in which all that is in quotes or brackets is blotted out, for a pattern to match. */
    public static String outline(String sql) {
        char[] outline = sql.toCharArray();
        int depth = 0;
        int done = 0;
        for (Matcher tokens = TOKEN.matcher(sql); tokens.find(); done = tokens.end()) {
            String token = tokens.group();
            Arrays.fill(outline, done, tokens.start(), depth > 0 ? '_' : ' ');
            depth -= token.equals(")") ? 1 : 0;
            if (isComment(token)) {
                Arrays.fill(outline, tokens.start(), tokens.end(), depth > 0 ? '_' : ' ');
            } else if (depth > 0 || isQuoted(token)) {
                Arrays.fill(outline, tokens.start(), tokens.end(), '_');
            }
            depth += token.equals("(") ? 1 : 0;
        }
        return new String(outline);
    }

    /** The parts between separators that stand outside quotes and brackets, without blank ones. */
    public static List<String> split(String sql, char separator) {
        String outline = outline(sql) + separator;
        List<String> parts = new ArrayList<>();
        for (int from = 0, to; (to = outline.indexOf(separator, from)) >= 0; from = to + 1) {
            if (!outline.substring(from, to).isBlank()) {
                parts.add(sql.substring(from, to).stripLeading());
            }
        }
        return parts;
    }

    /** The name that SQL spells, quoted or not. */
    public static String name(String spelling) {
        return unquoted(spelling.strip());
    }

    public static TableName table(String spelling) {
        return table(split(spelling, '.').stream().map(SqlText::name).toList());
    }

    /** The table that a name's parts mean, in lower case. */
    public static TableName table(List<String> parts) {
        String schema = String.join(".", parts.subList(0, parts.size() - 1)).toLowerCase(Locale.ROOT);
        return new TableName(
                schema.equals("main") ? "" : schema, parts.get(parts.size() - 1).toLowerCase(Locale.ROOT));
    }
}

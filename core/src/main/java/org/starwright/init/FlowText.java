package org.starwright.init;

import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Spells maps, lists and single values as one line of YAML, which the model reads back as they were. */
public final class FlowText {
    static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}\\uFEFF\\uFFFE\\uFFFF]");
    private static final Pattern PLAIN =
            Pattern.compile("(?!(?i:true|false|null|yes|no|on|off|y|n)$)[\\p{L}_][\\p{L}\\p{N}_./*() -]*(?<! )");

    /** A value that the model takes from the environment. */
    public record FromEnvironment(String variable) {
        @Override
        public String toString() {
            return "${env:" + variable + "}";
        }
    }

    private FlowText() {}

    /** Text stays text, whatever it holds. Any other single value is spelt as it prints. */
    public static String of(Object value) {
        if (value instanceof Map<?, ?> map) {
            return map.isEmpty()
                    ? "{}"
                    : map.entrySet().stream()
                            .map(entry -> of(entry.getKey()) + ": " + of(entry.getValue()))
                            .collect(Collectors.joining(", ", "{ ", " }"));
        }
        if (value instanceof List<?> list) {
            return list.stream().map(FlowText::of).collect(Collectors.joining(", ", "[", "]"));
        }
        return value instanceof FromEnvironment
                        || (value instanceof String text && !PLAIN.matcher(text).matches())
                ? quoted(content(value))
                : value.toString();
    }

    /** What a YAML parser is to find for a single value, before variables are filled in. */
    public static String content(Object value) {
        return value instanceof String text ? text.replace("${", "$${") : value.toString();
    }

    /** Whether one line of text can stand in YAML without escapes. */
    public static boolean isPrintable(String line) {
        return !UNPRINTABLE.matcher(line).find();
    }

    private static String quoted(String string) {
        if (isPrintable(string) && !string.contains("'")) {
            return "'" + string + "'";
        }
        String escaped = string.replace("\\", "\\\\").replace("\"", "\\\"");
        return '"'
                + UNPRINTABLE
                        .matcher(escaped)
                        .replaceAll(match -> "\\\\u"
                                + HexFormat.of().toHexDigits(match.group().charAt(0)))
                + '"';
    }
}

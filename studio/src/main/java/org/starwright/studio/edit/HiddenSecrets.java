package org.starwright.studio.edit;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.starwright.error.StarwrightException;
import org.starwright.model.Secrets;
import org.starwright.model.yaml.Budget;
import org.starwright.model.yaml.TextFile;
import org.starwright.model.yaml.Yaml;
import org.starwright.sql.SqlType;

/**
 * Keeps the passwords that stand in a model's text off the page. Each gives way to a numbered token, line for line, and
 * is put back when the text returns.
 */
public final class HiddenSecrets {
    private static final String SECRET_KEY =
            "[\\w.-]{0,80}(?:password|passwd|pwd|secret|token|(?:api|access|account)[._-]?key)[\\w.-]{0,80}";
    private static final Set<String> SECTIONS = Set.of("connections", "engine", "variables", "environments");
    private static final Pattern VARIABLE = Pattern.compile("\\$\\{\\s*([^}\\s]{1,200})\\s*}");
    private static final Pattern VARIABLE_IN_URL =
            Pattern.compile("(?i)(?:(?:password|pwd|secret|token)=|[:/](?=\\$\\{[^}]{1,200}}@))" + VARIABLE);
    private static final Pattern ANCHOR = Pattern.compile("&\\S+\\s+");
    private static final Pattern LINE = Pattern.compile("\\S(?:[^\r\n]*\\S)?");
    private static final Pattern TOKEN = Pattern.compile("«hidden (\\d{1,6})»");

    private final Set<String> variables = new TreeSet<>();
    private final List<String> secrets = new ArrayList<>();

    /** Looks at all of a model's files, since one can hold the variable that another uses as a password. */
    public HiddenSecrets(Collection<String> texts) {
        int known;
        do {
            known = variables.size();
            texts.forEach(this::places);
        } while (variables.size() > known);
    }

    /** The text with a token for each secret. */
    public String hide(String text) {
        BitSet places = places(text);
        StringBuilder shown = new StringBuilder();
        int done = 0;
        for (int start = places.nextSetBit(0); start >= 0; start = places.nextSetBit(done)) {
            shown.append(text, done, start);
            done = places.nextClearBit(start);
            shown.append(LINE.matcher(text.substring(start, done)).replaceAll(line -> token(line.group())));
        }
        return shown.append(text, done, text.length()).toString();
    }

    private String token(String secret) {
        if (!secrets.contains(secret)) {
            secrets.add(secret);
        }
        return "«hidden " + (secrets.indexOf(secret) + 1) + "»";
    }

    /** The text with the secret of each token that {@link #hide} gave. */
    public String restore(String shown) {
        return TOKEN.matcher(shown).replaceAll(token -> {
            int index = Integer.parseInt(token.group(1)) - 1;
            return Matcher.quoteReplacement(index >= 0 && index < secrets.size() ? secrets.get(index) : token.group());
        });
    }

    /** A message without the secrets of the texts that were hidden. */
    public String redact(String message) {
        Map<String, String> masks = new HashMap<>();
        // A message may quote just the part of a secret that the parser stumbled over.
        secrets.stream()
                .flatMap(secret -> Stream.concat(
                        Stream.of(secret), Pattern.compile("[\\s,\"'{}]+").splitAsStream(secret)))
                .forEach(secret -> masks.put(secret, "***"));
        return new Secrets(masks, List.of()).redact(message);
    }

    private BitSet places(String text) {
        BitSet places = new BitSet();
        VARIABLE_IN_URL.matcher(text).results().forEach(found -> variables.add(found.group(1)));
        TOKEN.matcher(text).results().forEach(lookalike -> places.set(lookalike.start(), lookalike.end()));
        BitSet scalars = new BitSet();
        try {
            Yaml.parse(new TextFile("", text), new Budget());
            Piece.parse(text).ifPresent(root -> new Walk(text, places, scalars).visit(root, 0, false));
        } catch (StarwrightException unparsed) {
            scalars.clear();
        }
        markByLines(text, scalars, places);
        Secrets inUrls = new Secrets(Map.of(), List.of());
        LINE.matcher(text).results().forEach(line -> {
            // A word at a time, so that what stands between two URLs stays in sight.
            for (Matcher word = Pattern.compile("(?:\\{[^\\s{}][^{}]*+}|\\S)++").matcher(line.group()); word.find(); ) {
                markDifference(
                        word.group(),
                        inUrls.redact("jdbc:" + word.group()).substring(5),
                        line.start() + word.start(),
                        places);
            }
        });
        return places;
    }

    /** Goes by the look of lines where the parser cannot help: in comments, and in a text that is not YAML. */
    private void markByLines(String text, BitSet scalars, BitSet places) {
        Matcher entry = Pattern.compile("(?i)(?<![\\w.-])(?:" + keys() + ")[\"']?[ \\t]*:[ \\t]*([^\r\n]*)")
                .matcher(text);
        for (int from = 0; entry.find(from); ) {
            from = entry.start(1);
            if (!scalars.get(entry.start())) {
                int indent = entry.start() - text.lastIndexOf('\n', entry.start()) - 1;
                Matcher deeper = Pattern.compile("(?:\\s*\n[ \\t]{" + (indent + 1) + ",}+[^\r\n]*+)*+")
                        .matcher(text)
                        .region(entry.end(), text.length());
                int end = scalars.isEmpty() && deeper.lookingAt() ? deeper.end() : entry.end();
                markValue(text, entry.start(1), end, places);
                Matcher alias = Pattern.compile("\\*([^\\s,}]+)").matcher(entry.group(1));
                if (alias.lookingAt()) {
                    Pattern.compile("&" + Pattern.quote(alias.group(1)) + "\\s+([^\r\n]*)")
                            .matcher(text)
                            .results()
                            .forEach(anchored -> places.set(anchored.start(1), anchored.end(1)));
                }
            }
        }
    }

    private String keys() {
        return Stream.concat(Stream.of(SECRET_KEY), variables.stream().map(Pattern::quote))
                .collect(Collectors.joining("|"));
    }

    /** A value that is only a variable stays in sight, and makes that variable a secret. */
    private void markValue(String text, int start, int end, BitSet places) {
        String value = text.substring(start, end);
        VARIABLE.matcher(value).results().forEach(found -> variables.add(found.group(1)));
        Matcher anchor = ANCHOR.matcher(value);
        if (!VARIABLE.matcher(value).replaceAll("").matches("[\"'\\s]*+(?:(?<=[\"'])\\s*})?")) {
            places.set(start + (anchor.lookingAt() ? anchor.end() : 0), end);
        }
    }

    private static void markDifference(String word, String masked, int offset, BitSet places) {
        if (word.equals(masked)) {
            return;
        }
        int start = masked.indexOf("***");
        int kept = masked.length() - masked.lastIndexOf("***") - 3;
        String secret = word.substring(start, Math.max(start, word.length() - kept));
        places.set(
                offset + start,
                offset + start + (kept == 0 ? secret.replaceFirst("([\"'][,}\\]]*|,)$", "") : secret).length());
    }

    /** Marks the values of secret keys, and notes where the parser found text. */
    private final class Walk {
        private final String text;
        private final BitSet places;
        private final BitSet scalars;
        private final Pattern secretKey = Pattern.compile(keys(), Pattern.CASE_INSENSITIVE);
        private final Map<String, Piece> anchors = new HashMap<>();

        Walk(String text, BitSet places, BitSet scalars) {
            this.text = text;
            this.places = places;
            this.scalars = scalars;
        }

        void visit(Piece piece, int depth, boolean inSettings) {
            anchors.put(piece.anchor(), piece);
            if (piece.kind() == Piece.Kind.SCALAR) {
                scalars.set(piece.start(), piece.end());
            }
            for (Piece.Child child : piece.children()) {
                Piece value = child.value();
                scalars.set(
                        child.start(),
                        child.key() == null ? child.start() : child.key().end());
                // A column may be called password, but then its value is a type.
                boolean settings = depth == 0 ? SECTIONS.contains(child.name()) : inSettings;
                visit(value, depth + 1, settings);
                Piece held = value.kind() == Piece.Kind.ALIAS ? anchors.getOrDefault(value.value(), value) : value;
                if (held.kind() == Piece.Kind.SCALAR
                        && secretKey.matcher(child.name()).matches()
                        && (settings || SqlType.parse(held.value()).isEmpty())) {
                    markValue(text, held.start(), held.end(), places);
                }
            }
        }
    }
}

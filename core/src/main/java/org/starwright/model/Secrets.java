package org.starwright.model;

import java.io.Serializable;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The texts that must not be printed or stored, each with what stands in its place. */
public final class Secrets implements Serializable {
    private static final String MASK = "***";

    /** A shorter secret is masked only as a word of its own, or a user named etl would garble 'settled'. */
    private static final int SHORTEST_MASKED_ANYWHERE = 10;

    private static final Pattern PASSWORD_IN_URL = Pattern.compile(
            "(?i)(?<=[?&;:(,][a-z_.]{0,30}(?:password|pwd|secret|token)=)(?:\\{(?:[^}]|}})*+}|(?!\\$\\{)[^&;\\s]+)"
                    + "|(?<=://[^:/@\\s]{1,128}:)(?!\\$\\{)[^\\s/?;]+(?=@)"
                    + "|(?<=jdbc:oracle:[a-z]{1,8}:[^:/@\\s]{1,128}/)\\S+(?=@)");

    private final Map<String, String> masks = new TreeMap<>();
    private final Pattern occurrences;

    /**
     * @param fromEnvironment each value that came from the environment, with its spelling in the model
     */
    public Secrets(Map<String, String> fromEnvironment, Collection<Connection> connections) {
        fromEnvironment.forEach(this::add);
        for (Connection connection : connections) {
            add(Objects.requireNonNullElse(connection.password(), ""), MASK);
            PASSWORD_IN_URL.matcher(connection.url()).results().forEach(found -> addFromUrl(found.group()));
            connection.properties().forEach((name, value) -> {
                if (hasPassword(";" + name + "=x")) {
                    add(value, MASK);
                }
            });
        }
        this.occurrences = Pattern.compile(masks.keySet().stream()
                .sorted(Comparator.comparing(String::length).reversed())
                .map(Secrets::occurrence)
                .collect(Collectors.joining("|", "\\$\\{env:\\w+}|", "")));
    }

    public static boolean hasPassword(String url) {
        return PASSWORD_IN_URL.matcher(url).find();
    }

    private void addFromUrl(String password) {
        add(password, MASK);
        add(password.replaceAll("^\\{|}$", "").replace("}}", "}"), MASK);
        add(URLDecoder.decode(password.replaceAll("%(?!\\p{XDigit}{2})", "%25"), StandardCharsets.UTF_8), MASK);
    }

    private void add(String secret, String mask) {
        if (!secret.isBlank()) {
            for (String spelling :
                    List.of(secret, secret.replace("'", "''"), URLEncoder.encode(secret, StandardCharsets.UTF_8))) {
                masks.putIfAbsent(spelling, mask);
            }
        }
    }

    public String redact(String text) {
        String masked = masks.isEmpty()
                ? text
                : occurrences
                        .matcher(text)
                        .replaceAll(
                                found -> Matcher.quoteReplacement(masks.getOrDefault(found.group(), found.group())));
        return masked.contains("jdbc:") || masked.contains("://")
                ? PASSWORD_IN_URL.matcher(masked).replaceAll(MASK)
                : masked;
    }

    private static String occurrence(String secret) {
        return secret.length() >= SHORTEST_MASKED_ANYWHERE
                ? Pattern.quote(secret)
                : "(?<![\\p{L}\\p{N}])" + Pattern.quote(secret) + "(?![\\p{L}\\p{N}])";
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Secrets secrets && masks.equals(secrets.masks);
    }

    @Override
    public int hashCode() {
        return masks.hashCode();
    }
}

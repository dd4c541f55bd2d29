package org.starwright.studio.edit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;

class YamlTextTest {
    private static final List<String> AWKWARD = List.of(
            "a: b",
            " # c",
            "- d",
            "[e",
            "}",
            "'",
            "\"",
            "\\",
            "\n",
            "\n  f: g\n",
            "\t",
            "\r",
            "\0",
            "\u0085",
            "\u2028",
            "😀",
            "*h",
            "&i",
            "!j",
            "%",
            "@",
            "`",
            "|",
            ">",
            "?",
            ",",
            "null",
            "~",
            "true",
            "007",
            "---",
            "<<",
            "${env:HOME}",
            "$${",
            "word",
            " ");

    @Property(tries = 1000, seed = "1", shrinking = ShrinkingMode.OFF)
    void anAdditionOnlyInsertsCharacters(@ForAll Random random) {
        String before = RandomYaml.document(random);
        Object expected = load(before);
        List<Object> place = pick(random, paths(expected, true));
        Object value = value(random, 0);
        YamlText yaml = new YamlText("m.yaml", before);
        String after;
        if (at(expected, place) instanceof List<?>) {
            after = yaml.append(place, value).text();
            listAt(expected, place).add(escaped(value));
        } else {
            after = yaml.put(Change.path(place, "new: key"), value).text();
            mapAt(expected, place).put("new: key", escaped(value));
        }
        assertSays(after, expected, before);
        assertThat(isSubsequence(before, after)).as(before + "\n=>\n" + after).isTrue();
        assertThat(comments(after)).isEqualTo(comments(before));
    }

    @Property(tries = 1000, seed = "2", shrinking = ShrinkingMode.OFF)
    void aNewValueForASingleOneKeepsEveryComment(@ForAll Random random) {
        String before = RandomYaml.document(random);
        Object expected = load(before);
        List<List<Object>> singles = paths(expected, false).stream()
                .filter(path -> at(expected, path) instanceof String)
                .toList();
        if (singles.isEmpty()) {
            return;
        }
        List<Object> path = pick(random, singles);
        Object value = value(random, 0);
        String after = new YamlText("m.yaml", before).put(path, value).text();
        List<Object> above = path.subList(0, path.size() - 1);
        if (path.get(above.size()) instanceof Integer index) {
            listAt(expected, above).set(index, escaped(value));
        } else {
            mapAt(expected, above).put(path.get(above.size()), escaped(value));
        }
        assertSays(after, expected, before);
        assertThat(comments(after)).isEqualTo(comments(before));
    }

    @Property(tries = 1000, seed = "3", shrinking = ShrinkingMode.OFF)
    void aRemovalOnlyTakesCharactersOutOfOnePlace(@ForAll Random random) {
        String before = RandomYaml.document(random);
        Object expected = load(before);
        List<List<Object>> removable = paths(expected, false).stream()
                .filter(path -> !path.isEmpty() && !"".equals(at(expected, path)))
                .filter(path ->
                        children(at(expected, path.subList(0, path.size() - 1))).size() > 1)
                .toList();
        if (removable.isEmpty()) {
            return;
        }
        List<Object> path = pick(random, removable);
        boolean single = at(expected, path) instanceof String;
        String after = new YamlText("m.yaml", before).remove(path).text();
        List<Object> above = path.subList(0, path.size() - 1);
        if (path.get(above.size()) instanceof Integer index) {
            listAt(expected, above).remove(index.intValue());
        } else {
            mapAt(expected, above).remove(path.get(above.size()));
        }
        assertSays(after, expected, before);
        assertThat(isSubsequence(after, before)).as(before + "\n=>\n" + after).isTrue();
        if (single) {
            assertThat(comments(after))
                    .hasSizeGreaterThanOrEqualTo(comments(before).size() - 1);
        }
    }

    @Test
    void newTextFollowsTheFilesIndentationAndSpacing() {
        YamlText yaml = new YamlText("m.yaml", """
                tables:
                    a: { file: a.csv }   # first

                    # The second.
                    b:
                        file: b.csv
                        keep: id
                        # more to come
                # The end.
                """);
        assertThat(yaml.put(List.of("tables", "A", "key"), "id")
                        .append(List.of("tables", "b", "keep"), "name")
                        .put(List.of("tables", "c", "sql"), "SELECT 1\nFROM a")
                        .append(List.of("exports"), Map.of("object", "c"))
                        .text())
                .isEqualTo("""
                        tables:
                            a: { file: a.csv, key: id }   # first

                            # The second.
                            b:
                                file: b.csv
                                keep: [id, name]
                                # more to come

                            c:
                                sql: |-
                                    SELECT 1
                                    FROM a

                        exports:
                            - { object: c }
                        # The end.
                        """);
    }

    @Test
    void aListGoesWithItsLastItemAndAMapStaysEmpty() {
        YamlText yaml = new YamlText("m.yaml", "a:  # kept\n  list:\n  - x\n");
        assertThat(yaml.remove(List.of("a", "list", 0)).text()).isEqualTo("a: {}  # kept\n");
    }

    @Test
    void aFileOfCommentsGetsItsFirstEntry() {
        assertThat(new YamlText("m.yaml", "# To do")
                        .put(List.of("views", "v"), "SELECT 1")
                        .text())
                .isEqualTo("# To do\nviews:\n  v: SELECT 1\n");
    }

    @Test
    void anEditThatAnAnchorWouldCarryElsewhereIsRefused() {
        YamlText yaml = new YamlText("m.yaml", "a: &base { columns: { x: text } }\nb: *base\nc: { <<: *base }\n");
        for (String object : List.of("a", "b", "c")) {
            assertThatThrownBy(() -> yaml.put(List.of(object, "columns", "y"), "date"))
                    .hasMessageContaining("text editor");
        }
        assertThat(yaml.put(List.of("c", "key"), "x").text()).endsWith("c: { <<: *base, key: x }\n");
    }

    private static void assertSays(String after, Object expected, String before) {
        assertThat(load(after)).as(before + "\n=>\n" + after).isEqualTo(expected);
        assertThat(after.replace(Document.newlineOf(before), "")).doesNotContain("\n", "\r");
    }

    /** Reads with the library's own loader. A block of text at the very end gains a line end from any addition. */
    private static Object load(String text) {
        return plain(new Load(LoadSettings.builder().build()).loadFromString(text));
    }

    private static Object plain(Object loaded) {
        return copy(loaded, text -> text.startsWith("select") ? text.stripTrailing() : text);
    }

    private static Object escaped(Object value) {
        return copy(value, text -> text.replace("${", "$${"));
    }

    private static Object copy(Object value, UnaryOperator<String> spelling) {
        if (value instanceof Map<?, ?> map) {
            Map<Object, Object> entries = new LinkedHashMap<>();
            map.forEach((key, inner) -> entries.put(copy(key, spelling), copy(inner, spelling)));
            return entries;
        }
        return value instanceof List<?> list
                ? new ArrayList<>(
                        list.stream().map(item -> copy(item, spelling)).toList())
                : spelling.apply(Objects.toString(value, ""));
    }

    private static Object value(Random random, int depth) {
        return switch (random.nextInt(depth > 2 ? 1 : 4)) {
            case 2 ->
                Stream.generate(() -> value(random, depth + 1))
                        .limit(random.nextInt(4))
                        .toList();
            case 3 ->
                IntStream.range(0, random.nextInt(4))
                        .boxed()
                        .collect(Collectors.toMap(index -> text(random) + index, index -> value(random, depth + 1)));
            default -> text(random);
        };
    }

    private static String text(Random random) {
        return Stream.generate(() -> pick(random, AWKWARD))
                .limit(1 + random.nextInt(3))
                .collect(Collectors.joining());
    }

    private static List<List<Object>> paths(Object value, boolean onlyCollections) {
        List<List<Object>> paths = new ArrayList<>();
        if (!onlyCollections || !(value instanceof String)) {
            paths.add(List.of());
        }
        for (Object step : children(value)) {
            paths(at(value, List.of(step)), onlyCollections)
                    .forEach(rest -> paths.add(Change.path(List.of(step), rest.toArray())));
        }
        return paths;
    }

    private static List<?> children(Object value) {
        return value instanceof Map<?, ?> map
                ? List.copyOf(map.keySet())
                : IntStream.range(0, value instanceof List<?> list ? list.size() : 0)
                        .boxed()
                        .toList();
    }

    private static Object at(Object value, List<Object> path) {
        Object found = value;
        for (Object step : path) {
            found = step instanceof Integer index ? ((List<?>) found).get(index) : ((Map<?, ?>) found).get(step);
        }
        return found;
    }

    @SuppressWarnings("unchecked")
    private static List<Object> listAt(Object value, List<Object> path) {
        return (List<Object>) at(value, path);
    }

    @SuppressWarnings("unchecked")
    private static Map<Object, Object> mapAt(Object value, List<Object> path) {
        return (Map<Object, Object>) at(value, path);
    }

    private static <T> T pick(Random random, List<T> items) {
        return items.get(random.nextInt(items.size()));
    }

    private static List<String> comments(String text) {
        return Pattern.compile("# note \\d+, - \\[x]: 😀(?=\r?\n|$)")
                .matcher(text)
                .results()
                .map(MatchResult::group)
                .toList();
    }

    private static boolean isSubsequence(String part, String whole) {
        int found = 0;
        for (int index = 0; index < whole.length() && found < part.length(); index++) {
            found += whole.charAt(index) == part.charAt(found) ? 1 : 0;
        }
        return found == part.length();
    }
}

package org.starwright.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.jr.ob.JSON;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The manual names all that there is, and its links lead somewhere. */
class ReferenceTest {
    private static final Path ROOT = Path.of("..");
    private static final Pattern CODE = Pattern.compile("`[^`\\n]+`");
    private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#\\s]*)#?([^)\\s]*)\\)");

    private static Map<Path, String> pages() throws IOException {
        Map<Path, String> pages = new TreeMap<>();
        for (String name : Holdings.names(ROOT.resolve("docs"))) {
            if (name.endsWith(".md")) {
                pages.put(
                        ROOT.resolve("docs").resolve(name),
                        Files.readString(ROOT.resolve("docs").resolve(name)));
            }
        }
        return pages;
    }

    /** The words that a text sets as code, outside its examples. */
    private static Set<String> terms(String text) {
        return CODE.matcher(text)
                .results()
                .flatMap(code -> Stream.of(code.group().split("[^\\w-]+")))
                .collect(Collectors.toSet());
    }

    @Test
    void everyCommandAndOptionIsListed() throws IOException {
        String page = Files.readString(ROOT.resolve("docs/commands.md"));
        Set<String> terms = terms(page);

        assertThat(Commands.names()).allSatisfy(name -> assertThat(page).containsPattern("\\| `" + name + "[ `]"));
        assertThat(Commands.whole().getSubcommands().values().stream()
                        .flatMap(command -> command.getCommandSpec().optionsMap().keySet().stream())
                        .distinct())
                .contains("--as-of")
                .filteredOn(option -> !terms.contains(option))
                .isEmpty();
    }

    @Test
    void everyKeyOfTheModelIsExplained() throws IOException {
        Set<String> terms = terms(String.join("\n", pages().values()));

        assertThat(keys(JSON.std.anyFrom(
                                ROOT.resolve("schema/starwright.schema.json").toFile()))
                        .distinct())
                .contains("dimensions", "missing_within")
                .filteredOn(key -> !terms.contains(key))
                .isEmpty();
    }

    private static Stream<String> keys(Object schema) {
        if (schema instanceof Map<?, ?> map) {
            Stream<String> own = map.get("properties") instanceof Map<?, ?> properties && map.containsKey("type")
                    ? properties.keySet().stream().map(String::valueOf)
                    : Stream.empty();
            return Stream.concat(own, map.values().stream().flatMap(ReferenceTest::keys));
        }
        return schema instanceof List<?> list ? list.stream().flatMap(ReferenceTest::keys) : Stream.empty();
    }

    @Test
    void everyLinkLeadsSomewhereAndTheReadmeToEveryPage() throws IOException {
        Map<Path, String> pages = pages();
        String readme = Files.readString(ROOT.resolve("README.md"));
        assertThat(pages.keySet())
                .filteredOn(page -> !readme.contains("(" + ROOT.relativize(page)))
                .isEmpty();
        pages.put(ROOT.resolve("README.md"), readme);
        List<String> broken = new ArrayList<>();
        for (Map.Entry<Path, String> page : pages.entrySet()) {
            for (MatchResult link : LINK.matcher(page.getValue()).results().toList()) {
                Path target =
                        link.group(1).isEmpty() ? page.getKey() : page.getKey().resolveSibling(link.group(1));
                if (!Files.exists(target)
                        || !(link.group(2).isEmpty() || anchors(target).contains(link.group(2)))) {
                    broken.add(page.getKey() + link.group());
                }
            }
        }
        assertThat(broken).isEmpty();
    }

    private static List<String> anchors(Path page) throws IOException {
        return Files.readAllLines(page).stream()
                .filter(line -> line.startsWith("#"))
                .map(line -> line.replaceAll("[^\\w -]", "")
                        .strip()
                        .replace(' ', '-')
                        .toLowerCase(Locale.ROOT))
                .toList();
    }
}

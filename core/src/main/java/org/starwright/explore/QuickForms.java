package org.starwright.explore;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.starwright.model.Dictionary;
import org.starwright.reference.Forms;

/** Gives the {@link Forms} of values and systems, nearly always without a query. */
final class QuickForms {
    private static final CharacterTable SYSTEMS = new CharacterTable((dialect, text) -> Forms.system(text));
    private static final Map<Set<Dictionary.Ignored>, QuickForms> BY_IGNORED = new ConcurrentHashMap<>();

    private final Set<Dictionary.Ignored> ignored;
    private final CharacterTable characters;

    private QuickForms(Set<Dictionary.Ignored> ignored) {
        this.ignored = ignored;
        this.characters = new CharacterTable((dialect, text) -> Forms.value(dialect, ignored, text));
    }

    static QuickForms ignoring(Set<Dictionary.Ignored> ignored) {
        return BY_IGNORED.computeIfAbsent(Set.copyOf(ignored), QuickForms::new);
    }

    static String system(String system) {
        int from = 0;
        int to = system.length();
        while (from < to && Character.getType(system.charAt(from)) == Character.SPACE_SEPARATOR) {
            from++;
        }
        while (to > from && Character.getType(system.charAt(to - 1)) == Character.SPACE_SEPARATOR) {
            to--;
        }
        String form = SYSTEMS.apply(system.substring(from, to));
        return form == null ? SYSTEMS.ask(List.of(system)).get(0) : form;
    }

    List<String> values(List<String> values) {
        List<@Nullable String> quick = new ArrayList<>(values.size());
        List<String> hard = new ArrayList<>();
        for (String value : values) {
            String form = value(value);
            quick.add(form);
            if (form == null) {
                hard.add(value);
            }
        }
        Iterator<String> asked = (hard.isEmpty() ? hard : characters.ask(hard)).iterator();
        List<String> forms = new ArrayList<>(values.size());
        quick.forEach(form -> forms.add(form == null ? asked.next() : form));
        return forms;
    }

    private @Nullable String value(String value) {
        String form = characters.apply(Normalizer.normalize(value, Normalizer.Form.NFC));
        if (form == null) {
            return null;
        }
        if (ignored.contains(Dictionary.Ignored.PUNCTUATION)) {
            return form.isEmpty() ? value : form;
        }
        return ignored.contains(Dictionary.Ignored.SPACES) ? String.join(" ", StringUtils.split(form, ' ')) : form;
    }
}

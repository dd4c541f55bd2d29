package org.starwright.model.read;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.starwright.error.Hints;
import org.starwright.model.Expectations;
import org.starwright.model.ModelObject;
import org.starwright.model.Operations;
import org.starwright.model.shape.Key;
import org.starwright.model.shape.Value;

/** Reads the jobs, the exports and each object's expectations. */
final class OperationsReader {
    static final List<Key> KEYS = List.of(ExportsReader.EXPORTS, JobsReader.JOBS);

    private OperationsReader() {}

    static Operations read(Value root, Path project, List<ModelObject> model) {
        Set<String> objects =
                model.stream().map(ModelObject::name).collect(Collectors.toCollection(LinkedHashSet::new));
        Map<String, Expectations> expectations = new LinkedHashMap<>();
        for (Section section : ModelKeys.SECTIONS) {
            for (Value.Named entry : root.entries(section.key())) {
                String name = entry.name().shown().strip().toLowerCase(Locale.ROOT);

                entry.value()
                        .find(ExpectationsReader.EXPECT)
                        .ifPresent(expect -> expectations.put(name, ExpectationsReader.read(expect)));
            }
        }
        return new Operations(
                ExportsReader.read(root, project, objects), JobsReader.read(root, project, objects), expectations);
    }

    /** One of the known names, typed in any case. */
    static String oneOf(Value name, Set<String> known, String noun) {
        String text = name.object().text();
        if (!known.contains(text)) {
            throw name.error(
                    "The model has no %s named '%s'.".formatted(noun, name.shown()), Hints.nearest(text, known));
        }
        return text;
    }
}

package org.starwright.studio.task;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.starwright.api.ModelDraft;
import org.starwright.studio.edit.ModelFiles;

/**
 * What was lately found out about the model's objects. A form asks again at each keystroke, and for an object that is not
 * loaded the answer takes a look at its sources.
 */
final class Findings {
    final Kept<List<ModelDraft.Field>> fields = new Kept<>();
    final Kept<List<String>> sourceColumns = new Kept<>();
    final Kept<ModelDraft.Annotated> annotations = new Kept<>();

    /** Answers of one kind. They hold for one text of the model, and briefly, since sources change too. */
    static final class Kept<T> {
        private static final Duration LIFE = Duration.ofSeconds(20);

        private final Map<List<String>, Answer<T>> answers = new ConcurrentHashMap<>();

        private record Answer<T>(T value, long nanos) {}

        T get(ModelFiles files, String question, Supplier<T> finder) {
            answers.values().removeIf(answer -> System.nanoTime() - answer.nanos() > LIFE.toNanos());
            List<String> key = List.of(files.fingerprint(), question);
            Answer<T> answer = answers.get(key);
            if (answer == null) {
                answer = new Answer<>(finder.get(), System.nanoTime());
                answers.put(key, answer);
            }
            return answer.value();
        }
    }
}

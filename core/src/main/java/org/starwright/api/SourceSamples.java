package org.starwright.api;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.starwright.error.MissingException;
import org.starwright.explore.RowBrowser;
import org.starwright.load.Loader;
import org.starwright.load.Preview;
import org.starwright.model.Model;
import org.starwright.report.Profile;
import org.starwright.report.RowPage;
import org.starwright.report.RowRequest;

/** Pages and profiles of raw and valid rows, kept for a while so that paging does not read the source again. */
final class SourceSamples {
    /** This many rows around a page are fetched with it. */
    private static final int WINDOW = Preview.MOST_ROWS_FROM_HEAD;

    private static final int MOST_KEPT = 20;

    /** A database gives no sign of having changed. */
    private static final Duration KEPT_FOR = Duration.ofMinutes(1);

    private final Model model;
    private final Warehouse warehouse;
    private final Shelf<RowPage> windows = new Shelf<>(RowPage::partial);
    private final Shelf<Profile> profiles = new Shelf<>(Profile::partial);

    /** Whole sources are read one at a time, since each reading takes every core. */
    private final Object wholeReading = new Object();

    /**
     * The rows that are meant.
     *
     * @param generation that of the warehouse
     */
    record Subject(String object, Stage stage, String generation) {}

    private record Kept<T>(List<Object> key, long taken, T answer) {}

    SourceSamples(Model model, Warehouse warehouse) {
        this.model = model;
        this.warehouse = warehouse;
    }

    RowPage page(Subject subject, RowRequest request, boolean hasty) {
        long skipped = request.offset() % WINDOW;
        RowRequest around = new RowRequest(
                request.filters(), request.sort(), request.descending(), request.offset() - skipped, (int)
                        Math.min(Integer.MAX_VALUE, Math.max(WINDOW, skipped + request.limit())));
        RowPage window = windows.get(subject, around, hasty, rows -> rows.page(around));
        return new RowPage(window.grid().slice(skipped, request.limit()), window.total(), window.partial());
    }

    Profile profile(Subject subject, Map<String, String> filters, boolean exact, boolean hasty) {
        return profiles.get(subject, List.of(filters, exact), hasty, rows -> rows.profile(filters, exact));
    }

    private <T> T read(Subject subject, boolean hasty, Function<RowBrowser, T> work) {
        List<T> answers = new ArrayList<>();
        Preview preview = new Preview(
                subject.object(),
                subject.stage() == Stage.RAW,
                hasty,
                (engine, rows) -> answers.add(work.apply(RowBrowser.of(engine, rows))));
        Courtesy.extend(() -> warehouse.rehearse(engine -> new Loader(model, engine).preview(preview)));
        if (answers.isEmpty()) {
            throw new MissingException(
                    "The source of " + subject.object() + " has no rows to show.", "Its files may be gone.");
        }
        return answers.get(answers.size() - 1);
    }

    /** The last answers of one kind. */
    private final class Shelf<T> {
        private final Predicate<T> isFromHead;
        private final Deque<Kept<T>> newestFirst = new ArrayDeque<>();

        Shelf(Predicate<T> isFromHead) {
            this.isFromHead = isFromHead;
        }

        T get(Subject subject, Object question, boolean hasty, Function<RowBrowser, T> work) {
            List<Object> key = List.of(subject, question, SourceStamps.of(model));
            Supplier<T> answer = () -> find(key, hasty).orElseGet(() -> keep(key, read(subject, hasty, work)));
            if (hasty) {
                return answer.get();
            }
            synchronized (wholeReading) {
                return answer.get();
            }
        }

        private synchronized Optional<T> find(List<Object> key, boolean hasty) {
            newestFirst.removeIf(kept -> System.nanoTime() - kept.taken() > KEPT_FOR.toNanos());
            return newestFirst.stream()
                    .filter(kept -> kept.key().equals(key) && (hasty || !isFromHead.test(kept.answer())))
                    .findFirst()
                    .map(Kept::answer);
        }

        private synchronized T keep(List<Object> key, T answer) {
            newestFirst.addFirst(new Kept<>(key, System.nanoTime(), answer));
            if (newestFirst.size() > MOST_KEPT) {
                newestFirst.removeLast();
            }
            return answer;
        }
    }
}

package org.starwright.studio.edit;

import com.github.difflib.DiffUtils;
import com.github.difflib.patch.AbstractDelta;
import com.github.difflib.patch.Chunk;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The lines in which two texts of a file differ, with a few around them. */
public record Diff(String file, boolean isNew, List<Line> lines) {
    private static final int CONTEXT = 3;

    /** What became of a line. A gap stands for lines that are not shown. */
    public enum Kind {
        SAME,
        ADDED,
        REMOVED,
        GAP
    }

    /** One line, with its number in the new text or, if it was removed, in the old. */
    public record Line(Kind kind, int number, String text) {}

    /** Compares the texts as they are, and shows them with their secrets hidden. */
    public static Diff of(Revision revision, UnaryOperator<String> hiding) {
        String before = revision.before().text();
        List<String> old = hiding.apply(before).lines().toList();
        List<String> now = hiding.apply(revision.text()).lines().toList();
        List<Line> lines = new ArrayList<>();
        int shown = 0;
        List<AbstractDelta<String>> deltas = deltas(before, revision.text());
        for (int index = 0; index < deltas.size(); index++) {
            Chunk<String> source = deltas.get(index).getSource();
            Chunk<String> target = deltas.get(index).getTarget();
            int from = Math.max(shown, target.getPosition() - CONTEXT);
            if (from > shown && index > 0) {
                lines.add(new Line(Kind.GAP, 0, ""));
            }
            add(lines, Kind.SAME, now, from, target.getPosition());
            add(lines, Kind.REMOVED, old, source.getPosition(), end(source));
            add(lines, Kind.ADDED, now, target.getPosition(), end(target));
            shown = Math.min(
                    end(target) + CONTEXT,
                    index + 1 < deltas.size()
                            ? deltas.get(index + 1).getTarget().getPosition()
                            : now.size());
            add(lines, Kind.SAME, now, end(target), shown);
        }
        return new Diff(revision.before().name(), !revision.before().exists(), lines);
    }

    /** Both sets of changes to one text, unless they touch the same lines. Lines end in a line feed. */
    public static Optional<String> merge(String base, String mine, String theirs) {
        List<AbstractDelta<String>> deltas = Stream.concat(deltas(base, theirs).stream(), deltas(base, mine).stream())
                .sorted(Comparator.comparing(delta -> delta.getSource().getPosition()))
                .toList();
        List<String> old = base.lines().toList();
        List<String> merged = new ArrayList<>();
        int done = 0;
        int lastStart = -1;
        for (AbstractDelta<String> delta : deltas) {
            int start = delta.getSource().getPosition();
            if (start < done || start == lastStart) {
                return Optional.empty();
            }
            merged.addAll(old.subList(done, start));
            merged.addAll(delta.getTarget().getLines());
            done = end(delta.getSource());
            lastStart = start;
        }
        merged.addAll(old.subList(done, old.size()));
        return Optional.of(String.join("\n", merged) + "\n");
    }

    private static List<AbstractDelta<String>> deltas(String before, String after) {
        return DiffUtils.diff(before.lines().toList(), after.lines().toList()).getDeltas();
    }

    private static int end(Chunk<String> chunk) {
        return chunk.getPosition() + chunk.size();
    }

    private static void add(List<Line> lines, Kind kind, List<String> text, int from, int to) {
        IntStream.range(from, to).forEach(index -> lines.add(new Line(kind, index + 1, text.get(index))));
    }
}

package org.starwright.load;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.starwright.plan.Dataset;
import org.starwright.row.Portion;
import org.starwright.row.Rejects;
import org.starwright.source.Part;
import org.starwright.source.SourceReader;
import org.starwright.state.LoadedFile;

/** Sees that the rejected rows which a change may have mended are read again. */
final class Retries {
    private final Rejects rejects;
    private final boolean modelChanged;
    private final List<Rejects.Waiting> waiting;

    /** Where absence matters, a row cannot be tried again apart from the rest of its file. */
    private final boolean withTheirFiles;

    Retries(Dataset dataset, Rejects rejects, boolean mayMend, boolean modelChanged) {
        this.rejects = rejects;
        this.modelChanged = modelChanged;
        this.waiting = mayMend ? rejects.waiting(modelChanged) : List.of();
        this.withTheirFiles = dataset.seesWholeSource() || dataset.hasSnapshots();
    }

    /** The files that are to be read again. */
    Set<String> files() {
        return withTheirFiles ? waiting.stream().map(Rejects.Waiting::label).collect(Collectors.toSet()) : Set.of();
    }

    /** The portions of the source, followed by the waiting rows that none of them holds. */
    List<Portion> after(List<Portion> portions, SourceReader reader) {
        List<Rejects.Waiting> apart = waiting.stream()
                .filter(rows -> !withTheirFiles && portions.stream().noneMatch(portion -> covers(portion, rows)))
                .toList();
        Iterator<Part> parts = rejects.recall(apart, modelChanged, reader).iterator();
        List<Portion> all = new ArrayList<>(portions);
        for (Rejects.Waiting rows : apart) {
            all.add(new Portion(
                    parts.next(),
                    new LoadedFile(rows.label(), 0, "", "", rows.batch(), rows.load(), 0, 0, List.of()),
                    rows.load(),
                    Portion.Reading.RETRIED));
        }
        return all;
    }

    private static boolean covers(Portion portion, Rejects.Waiting rows) {
        return portion.file().batch() == rows.batch()
                && (portion.reading() == Portion.Reading.REWRITTEN
                        || (portion.reading() == Portion.Reading.AGAIN
                                && portion.file().load() == rows.load()));
    }
}

package org.starwright.load;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.starwright.error.StarwrightException;
import org.starwright.model.ColumnSpec;
import org.starwright.plan.Dataset;
import org.starwright.sql.Column;
import org.starwright.sql.SqlType;
import org.starwright.state.LoadedFile;
import org.starwright.state.ObjectState;
import org.starwright.state.StoredColumn;
import org.starwright.state.StoredRows;

/** Guards a column that comes to be matched as text: 1.1 and 1.10 were stored as one decimal, and yes as true. */
final class LostSpellings {
    private LostSpellings() {}

    /** Throws if stored rows would be matched by a spelling that they may never have had. */
    static void require(Dataset dataset, ObjectState state, StoredRows stored, Reading reading) {
        Set<String> read = reading.portions().stream()
                .map(portion -> portion.file().label())
                .collect(Collectors.toSet());
        List<String> gone = state.files.stream()
                .filter(file -> file.rows() > 0 && !read.contains(file.label()))
                .map(LoadedFile::label)
                .toList();
        if (gone.isEmpty() || (dataset.seesWholeSource() && !read.isEmpty())) {
            return;
        }
        for (Column input : reading.staged().columns()) {
            String source = reading.layout().sourceOf(input.name()).orElse("");
            boolean isImplied = input.type().equals(SqlType.TEXT)
                    && state.recognisedTypes.containsKey(source)
                    && reading.layout().spec(input.name()).map(ColumnSpec::type).isEmpty();
            stored.findInput(input.name(), source)
                    .filter(column -> isImplied && of(column, state))
                    .ifPresent(column -> {
                        throw StarwrightException.data(
                                dataset.position(),
                                "%s: %s is now matched as text, but was stored as %s, so its spelling in %s%s is no longer known."
                                        .formatted(
                                                dataset.name(),
                                                source,
                                                column.type(),
                                                gone.get(0),
                                                gone.size() > 1 ? " and " + (gone.size() - 1) + " more files" : ""),
                                "Put the files back for one run or, to match the values as they are stored, first declare %s: text in its 'columns' and run once."
                                        .formatted(source));
                    });
        }
    }

    /** Whether a stored input may print otherwise than its source spelt it. */
    static boolean of(StoredColumn input, ObjectState state) {
        return !input.type().hasOneSpelling()
                || (!input.type().is(SqlType.Kind.TEXT) && state.spellings.containsKey(input.origin()));
    }
}

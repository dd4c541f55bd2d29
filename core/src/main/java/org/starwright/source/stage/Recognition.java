package org.starwright.source.stage;

import com.dynatrace.hash4j.hashing.Hashing;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Engine;
import org.starwright.engine.Row;
import org.starwright.source.Familiarity;
import org.starwright.source.Staged;
import org.starwright.source.part.RecordPart;
import org.starwright.source.spool.DigestIndex;
import org.starwright.source.spool.Spool;
import org.starwright.sql.Column;
import org.starwright.sql.SqlType;

/**
 * Spares staging the rows of an extract that are stored already. Equal cells are equal values only if they are read
 * alike, so a stored digest is salted with the types and conventions that its row was read by.
 */
final class Recognition {
    private static final long LEAST_BYTES = 4 << 20;

    /** A source with fewer bytes for each stored row has too few of them to be worth the index. */
    private static final long BYTES_PER_STORED_ROW = 8;

    private final Engine engine;
    private final StageRequest request;
    private final @Nullable Familiarity familiarity;
    private @Nullable DigestIndex index;
    private OptionalLong guess = OptionalLong.empty();

    Recognition(Engine engine, StageRequest request) {
        this.engine = engine;
        this.request = request;
        this.familiarity = engine.files().prefersNumbers()
                        && !request.parts().isEmpty()
                        && request.parts().stream().allMatch(RecordPart.class::isInstance)
                ? request.familiarity()
                : null;
    }

    /** Loads the digests of the stored rows that were read in this way. */
    void load(List<Settlement> settlements) {
        long bytes = request.bytes();
        guess = salt(settlements);
        if (familiarity != null && guess.isPresent() && bytes >= LEAST_BYTES) {
            index = familiarity
                    .stored()
                    .get()
                    .filter(stored -> stored.size() * BYTES_PER_STORED_ROW < bytes)
                    .flatMap(stored -> DigestIndex.of(engine, stored, guess.orElseThrow()))
                    .orElse(null);
        }
    }

    /** What a spool is to do about digests. */
    Spool.@Nullable Digests digests() {
        return familiarity == null ? null : new Spool.Digests(index);
    }

    /** Empty if the rows get no digests, as when their files differ in a convention. */
    OptionalLong salt(List<Settlement> settlements) {
        if (familiarity == null) {
            return OptionalLong.empty();
        }
        StringBuilder reading = new StringBuilder(familiarity.meaning());
        for (Settlement settlement : settlements) {
            List<String> conventions = settlement.spellings().stream()
                    .map(spelling -> spelling.convention() + " " + spelling.declared())
                    .distinct()
                    .toList();
            if (conventions.size() > 1) {
                return OptionalLong.empty();
            }
            reading.append(settlement.type()).append(conventions);
        }
        return OptionalLong.of(Hashing.xxh3_64().hashCharsToLong(reading) >>> 1);
    }

    /** Gives up if rows were left out under a guess that has not held, and tells whether it did. */
    boolean giveUpUnless(List<Settlement> settlements, Scans scans) {
        if (salt(settlements).equals(guess)) {
            return false;
        }
        index = null;
        return scans.familiarRows() > 0;
    }

    Optional<Staged.Familiar> familiar(Scans scans) {
        if (index == null || scans.familiarRows() == 0) {
            return Optional.empty();
        }
        return Optional.of(new Staged.Familiar(
                scans.familiarRows(),
                scans.familiarRows() - scans.found().cardinality(),
                engine.upload(
                        "unseen",
                        List.of(new Column("number", SqlType.INTEGER)),
                        index.numbersBesides(scans.found())
                                .mapToObj(number -> new Row(List.of(number)))
                                .iterator())));
    }
}

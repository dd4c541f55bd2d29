package org.starwright.spark.iceberg;

import java.util.Objects;
import org.apache.iceberg.BaseTransaction;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.types.Types;
import org.starwright.engine.TableName;
import org.starwright.state.Json;
import org.starwright.state.PrivateSchema;

/** The Iceberg table whose commit is the warehouse's. It has no rows: its latest snapshot's summary holds the manifest. */
final class ManifestTable {
    static final TableName NAME = PrivateSchema.table("commits");

    private static final String PROPERTY = "starwright.manifest";
    private static final Schema SCHEMA = new Schema(Types.NestedField.optional(1, "unused", Types.LongType.get()));

    private final Lake lake;

    ManifestTable(Lake lake) {
        this.lake = lake;
    }

    Manifest read() {
        return lake.find(NAME).map(ManifestTable::read).orElseGet(Manifest::new);
    }

    private static Manifest read(Table table) {
        return table.currentSnapshot() == null
                ? new Manifest()
                : Json.read(
                        Manifest.class,
                        Objects.requireNonNull(table.currentSnapshot().summary().get(PROPERTY)));
    }

    /** Puts one manifest in place of another, or throws {@link CommitFailedException} if that is no longer the latest. */
    void replace(Manifest former, Manifest next) {
        BaseTransaction transaction = (BaseTransaction) lake.find(NAME)
                .map(Table::newTransaction)
                .orElseGet(() -> lake.build(NAME, SCHEMA).createTransaction());
        Manifest found = read(transaction.table());
        if (found.version != former.version || !found.run.equals(former.run)) {
            throw new CommitFailedException("The warehouse is at version %s.", found.version);
        }
        TableMetadata base = found.version == 0 ? null : transaction.startMetadata();
        transaction.newFastAppend().set(PROPERTY, Json.write(next)).commit();
        try {
            Lake.commitIfUnchanged(transaction, base);
        } catch (org.apache.iceberg.exceptions.AlreadyExistsException e) {
            throw new CommitFailedException(e, "The warehouse has been made meanwhile.");
        }
    }
}

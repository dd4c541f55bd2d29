package org.starwright.semantic;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Engine;
import org.starwright.engine.Scratch;
import org.starwright.engine.TransitFile;
import org.starwright.engine.duckdb.DuckDb;
import org.starwright.error.StarwrightException;
import org.starwright.model.StoredDimension;
import org.starwright.sql.Column;
import org.starwright.sql.ColumnNames;
import org.starwright.sql.Sql;
import org.starwright.state.ObjectState;
import org.starwright.state.States;

/** The members of another project's shared dimension: in the metastore, or else in that project's warehouse. */
public final class CopySource implements AutoCloseable {
    /** The detail of a copy's state that holds the definition that it was made by. */
    public static final String DEFINITION = "shared dimension";

    private final StoredDimension stored;
    private final @Nullable Engine warehouse;

    public CopySource(StoredDimension stored, ZoneId zone) {
        this.stored = stored;
        if (!Files.isRegularFile(stored.members())) {
            throw missing();
        }
        this.warehouse = stored.version() == null ? DuckDb.openReadOnly(stored.members(), zone) : null;
    }

    private StarwrightException missing() {
        return StarwrightException.data(
                stored.definition().name().position(),
                "The members of the shared dimension %s are not in %s."
                        .formatted(stored.definition().name().text(), stored.members()),
                "Run the project " + stored.project()
                        + " again. If it runs on Spark, first give it a 'metastore', or list the dimension in its 'shared_dimensions'.");
    }

    private ObjectState provider(States states) {
        return states.find(stored.definition().providerOrName())
                .filter(state -> !state.table.isEmpty())
                .orElseThrow(this::missing);
    }

    /** Differs whenever the definition or the members do. */
    public String version() {
        if (warehouse == null) {
            return Versions.digest(stored.text());
        }
        States states = States.of(warehouse);
        return Versions.digest(stored.text() + new Versions(warehouse, states).anywhere(provider(states).name));
    }

    /** Brings the members into an engine, under the model's spelling of their columns. */
    public Scratch read(Engine engine) {
        if (warehouse == null) {
            return read(engine, stored.members());
        }
        Engine other = warehouse;
        return TransitFile.apply(file -> {
            other.writes()
                    .writeParquet("SELECT * FROM " + provider(States.of(other)).tableName(), file);
            return read(engine, file);
        });
    }

    private static Scratch read(Engine engine, Path file) {
        List<Column> columns = engine.files().parquetColumns(file);
        List<String> names = ColumnNames.ofHeader(Column.names(columns));
        return engine.materialize(
                "members",
                "SELECT %s FROM (%s) m"
                        .formatted(
                                Sql.list(
                                        IntStream.range(0, names.size()).boxed().toList(),
                                        index -> Sql.as(
                                                Sql.name(columns.get(index).name()), names.get(index))),
                                engine.files().parquet(List.of(file), columns)));
    }

    @Override
    public void close() {
        if (warehouse != null) {
            warehouse.close();
        }
    }
}

package org.starwright.source;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.starwright.engine.Engine;
import org.starwright.engine.EngineException;
import org.starwright.error.Position;
import org.starwright.source.part.EnginePart;
import org.starwright.source.part.FileFormat;
import org.starwright.source.part.FileRequest;
import org.starwright.sql.Column;
import org.starwright.sql.SqlType;

/** Parquet, which the engine reads by itself. */
final class ParquetFormat implements FileFormat {
    @Override
    public Set<String> extensions() {
        return Set.of("parquet", "pq");
    }

    @Override
    public Part open(FileRequest request, Engine engine) {
        Path path = request.file().path();
        try {
            List<Column> columns = engine.files().parquetColumns(path);
            if (columns.size() > FileRequest.MOST_COLUMNS) {
                throw request.tooManyColumns(0);
            }
            String query = engine.files().parquet(List.of(path), columns);
            boolean flat = columns.stream().noneMatch(column -> column.type().is(SqlType.Kind.OTHER));
            return EnginePart.of(
                    new Position(request.file().label(), 0),
                    query,
                    flat ? columns : engine.describe(query).subList(0, columns.size()),
                    false,
                    new EnginePart.Parquet(path, columns));
        } catch (EngineException e) {
            throw request.refusal(0, "the file cannot be read as Parquet: " + e.reason(), "Check that it is whole.");
        }
    }
}

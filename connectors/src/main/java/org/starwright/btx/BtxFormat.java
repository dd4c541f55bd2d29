package org.starwright.btx;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.starwright.engine.Engine;
import org.starwright.engine.Workers;
import org.starwright.source.Part;
import org.starwright.source.part.FileFormat;
import org.starwright.source.part.FileRequest;
import org.starwright.source.part.RecordPart;
import org.starwright.source.part.Records;
import org.starwright.source.part.Traits;
import org.starwright.sql.ColumnNames;

/** BTX files as a source. */
public final class BtxFormat implements FileFormat {
    @Override
    public Set<String> extensions() {
        return Set.of("btx");
    }

    @Override
    public Part open(FileRequest request, Engine engine) {
        return read(request);
    }

    @Override
    public List<Part> openAll(List<FileRequest> requests, Engine engine) {
        return engine.files()
                .workers(FileRequest.bytes(requests))
                .run(requests.stream()
                        .<Workers.Task<Part>>map(request -> () -> read(request))
                        .toList());
    }

    /** Each value has a type of its own, so it takes a pass over the file to know which columns are text. */
    private static Part read(FileRequest request) {
        try (BtxRecords records = new BtxRecords(request)) {
            if (records.fields().size() > FileRequest.MOST_COLUMNS) {
                throw request.tooManyColumns(0);
            }
            Set<Integer> textColumns = new HashSet<>();
            while (records.next()) {
                IntStream.range(0, records.fields().size())
                        .filter(records::isText)
                        .forEach(textColumns::add);
            }
            return new BtxPart(request, ColumnNames.ofHeader(records.fields()), textColumns);
        }
    }

    private record BtxPart(FileRequest request, List<String> columns, Set<Integer> textColumns) implements RecordPart {
        @Override
        public String label() {
            return request.file().label();
        }

        @Override
        public long bytes() {
            return request.file().size();
        }

        @Override
        public boolean isSparse() {
            return false;
        }

        @Override
        public Records open() {
            return new BtxRecords(request);
        }

        @Override
        public Traits traits(int column) {
            return textColumns.contains(column)
                    ? new Traits(Traits.Quoting.ONLY_TEXT, null, false, false)
                    : new Traits(Traits.Quoting.NONE, '.', false, true);
        }
    }
}

package org.starwright.btx;

import com.scudata.dm.BFileReader;
import com.scudata.dm.FileObject;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.starwright.error.Position;
import org.starwright.error.StarwrightException;
import org.starwright.source.part.Cells;
import org.starwright.source.part.FileRequest;
import org.starwright.source.part.Records;

/** The records of a BTX file. A position's line is the record's number. */
final class BtxRecords implements Records {
    /** The header counts the records here, after the signature, the kind of file and a reserved number. */
    private static final int COUNT_OFFSET = 10;

    private final FileRequest request;
    private final BFileReader reader;
    private final List<String> fields;
    private final @Nullable Object[] values;
    private final long promised;
    private long number;

    BtxRecords(FileRequest request) {
        this.request = request;
        this.reader = new BFileReader(new FileObject(request.file().path().toString()));
        try (InputStream head = Files.newInputStream(request.file().path())) {
            this.promised =
                    ByteBuffer.wrap(head.readNBytes(COUNT_OFFSET + Long.BYTES)).getLong(COUNT_OFFSET);
            reader.open();
            this.fields = List.of(reader.getFileDataStruct().getFieldNames());
        } catch (IOException | RuntimeException e) {
            close();
            throw damaged("it has no BTX header");
        }
        this.values = new Object[fields.size()];
    }

    List<String> fields() {
        return fields;
    }

    boolean isText(int column) {
        return values[column] instanceof String;
    }

    @Override
    public boolean next() {
        while (read()) {
            number++;
            if (Stream.of(values).anyMatch(Objects::nonNull)) {
                return true;
            }
        }
        if (number < promised) {
            throw damaged("it ends after %s of its %s records".formatted(number, promised));
        }
        return false;
    }

    private boolean read() {
        try {
            return reader.readRecord(values);
        } catch (IOException | RuntimeException e) {
            throw damaged("record " + (number + 1) + " is cut off or damaged");
        }
    }

    private StarwrightException damaged(String reason) {
        return request.refusal(0, "the file cannot be read as BTX: " + reason + ".", "Check that it is whole.");
    }

    @Override
    public Position position() {
        return new Position(request.file().label(), number);
    }

    @Override
    public @Nullable String problem() {
        for (int column = 0; column < values.length; column++) {
            if (!BtxValues.isSingle(values[column])) {
                return "the field %s holds a sequence, record or blob. Write it as single values."
                        .formatted(fields.get(column));
            }
        }
        return null;
    }

    @Override
    public String cell(int column) {
        return BtxValues.isSingle(values[column]) ? BtxValues.text(values[column]) : "";
    }

    @Override
    public String text() {
        return Cells.line(IntStream.range(0, values.length).mapToObj(this::cell).toList());
    }

    @Override
    public void close() {
        try {
            reader.close();
        } catch (IOException e) {
            throw request.unreadable(e);
        }
    }
}

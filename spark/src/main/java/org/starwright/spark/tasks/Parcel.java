package org.starwright.spark.tasks;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.net.URI;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.io.input.ClassLoaderObjectInputStream;

/**
 * A value of the load logic on its way to or from an executor. That logic knows nothing of Spark, so its records, paths
 * and views of collections are not serializable, and travel as what they are made of.
 */
public final class Parcel<T> implements Serializable {
    private final byte[] bytes;

    public Parcel(T value) {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (ObjectOutputStream objects = new Packer(packed)) {
            objects.writeObject(value);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        this.bytes = packed.toByteArray();
    }

    @SuppressWarnings("unchecked") // The constructor has packed a T.
    public T open() {
        try (ObjectInputStream objects =
                new ClassLoaderObjectInputStream(Parcel.class.getClassLoader(), new ByteArrayInputStream(bytes))) {
            return (T) objects.readObject();
        } catch (IOException | ClassNotFoundException e) {
            throw new IllegalStateException(e);
        }
    }

    private static final class Packer extends ObjectOutputStream {
        Packer(OutputStream bytes) throws IOException {
            super(bytes);
            enableReplaceObject(true);
        }

        @Override
        protected Object replaceObject(Object value) throws IOException {
            if (value instanceof Serializable) {
                return value;
            } else if (value instanceof Path path) {
                return new PackedPath(path.toUri());
            } else if (value instanceof Charset charset) {
                return new PackedCharset(charset.name());
            } else if (value instanceof Record record) {
                return PackedRecord.of(record);
            } else if (value instanceof Set<?> set) {
                return new LinkedHashSet<>(set);
            }
            return value instanceof List<?> list ? new ArrayList<>(list) : value;
        }
    }

    private record PackedPath(URI uri) implements Serializable {
        private Object readResolve() {
            return Path.of(uri);
        }
    }

    private record PackedCharset(String name) implements Serializable {
        private Object readResolve() {
            return Charset.forName(name);
        }
    }

    private record PackedRecord(Class<?> type, List<Object> values) implements Serializable {
        static PackedRecord of(Record record) throws IOException {
            List<Object> values = new ArrayList<>();
            try {
                for (RecordComponent component : record.getClass().getRecordComponents()) {
                    Method accessor = component.getAccessor();
                    accessor.setAccessible(true);
                    values.add(accessor.invoke(record));
                }
            } catch (ReflectiveOperationException e) {
                throw new IOException(e);
            }
            return new PackedRecord(record.getClass(), values);
        }

        private Object readResolve() throws InvalidObjectException {
            try {
                Constructor<?> constructor = type.getDeclaredConstructor(Stream.of(type.getRecordComponents())
                        .map(RecordComponent::getType)
                        .toArray(Class<?>[]::new));
                constructor.setAccessible(true);
                return constructor.newInstance(values.toArray());
            } catch (ReflectiveOperationException e) {
                throw new InvalidObjectException(e.toString());
            }
        }
    }
}

package org.starwright.init;

import java.util.List;

/** Decides what each table is in the star. */
final class Roles {
    /** A table's part. */
    enum Role {
        FACT,
        /** Holds what the lines of a fact have in common. */
        HEADER,
        DIMENSION,
        /** Only dimensions refer to it. */
        SNOWFLAKE,
        EMPTY
    }

    private final Schema schema;

    Roles(Schema schema) {
        this.schema = schema;
    }

    Role of(Profile table) {
        List<Reference> referrers = schema.to(table);
        if (table.rows == 0 && schema.key(table).isEmpty()) {
            return Role.EMPTY;
        }
        if (referrers.isEmpty()) {
            return isFact(table) ? Role.FACT : Role.DIMENSION;
        }
        if (isHeader(table)) {
            return Role.HEADER;
        }
        boolean linked = referrers.stream().map(Reference::child).anyMatch(child -> isFact(child) || isHeader(child));
        return linked || !isPlainlyKeyed(table) ? Role.DIMENSION : Role.SNOWFLAKE;
    }

    private boolean isPlainlyKeyed(Profile table) {
        return schema.key(table).filter(key -> key.kind() == Key.Kind.UNIQUE).isPresent();
    }

    private boolean isFact(Profile table) {
        if (!schema.to(table).isEmpty()
                || schema.key(table).filter(Key::isDated).isPresent()) {
            return false;
        }
        List<String> key = schema.keyColumns(table);
        if (schema.key(table).filter(found -> found.kind() == Key.Kind.REPEATED).isPresent()) {
            return false;
        }
        if (key.size() != 1 || Vocabulary.EVENT.fits(table.name)) {
            return true;
        }
        if (Vocabulary.MASTER.fits(table.name) || schema.from(table).stream().anyMatch(Reference::isToItself)) {
            return false;
        }
        boolean measured = schema.attributes(table).stream()
                .anyMatch(column ->
                        Measures.aggregate(column).filter("sum"::equals).isPresent());
        boolean linked = !schema.outward(table).isEmpty();
        return hasNames(table) ? measured && (linked || table.hasDates()) : measured || linked || table.hasDates();
    }

    private boolean hasNames(Profile table) {
        return schema.attributes(table).stream().anyMatch(ColumnProfile::isName);
    }

    /** An event that only facts refer to. Unless its name says so, it has the date that its lines lack. */
    private boolean isHeader(Profile table) {
        List<Reference> referrers = schema.to(table);
        if (referrers.isEmpty()
                || !isPlainlyKeyed(table)
                || Vocabulary.MASTER.fits(table.name)
                || !referrers.stream().allMatch(reference -> isFact(reference.child()))) {
            return false;
        }
        if (Vocabulary.EVENT.fits(table.name)) {
            return table.hasDates() || !schema.outward(table).isEmpty();
        }
        return table.hasDates()
                && !hasNames(table)
                && !table.column(schema.keyColumns(table).get(0)).type().isMoment()
                && !table.column(schema.keyColumns(table).get(0)).looksLikeDateNumber()
                && referrers.stream()
                        .map(Reference::child)
                        .anyMatch(lines -> !lines.hasDates()
                                && !schema.attributes(lines).isEmpty()
                                && schema.outward(lines).stream()
                                        .map(Reference::parent)
                                        .noneMatch(other -> other.hasDates() && other.rows > table.rows));
    }
}

package org.starwright.model;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.starwright.sql.SqlType;

/** Reference data: a master list of codes, and how source systems spell them. */
public record Dictionary(
        Header header, Rows master, @Nullable Rows translation, Set<Ignored> ignore) implements ModelObject {
    /** What matching disregards. */
    public enum Ignored {
        CASE,
        SPACES,
        ACCENTS,
        PUNCTUATION
    }

    public static String translationOf(String dictionary) {
        return dictionary + ".translation";
    }

    @Override
    public List<Rows> parts() {
        return translation == null ? List.of(master) : List.of(master, translation);
    }

    @Override
    public Map<String, String> tables() {
        Map<String, String> tables = ModelObject.super.tables();
        if (translation != null) {
            tables.put(translationOf(name()), header.table() + "_translation");
        }
        return tables;
    }

    /** Whether the master declares its codes as whole numbers, so that 004 is the code 4. */
    public boolean hasNumberedCodes() {
        return master.columns().stream()
                .anyMatch(column -> column.name().text().equals("code") && SqlType.INTEGER.equals(column.type()));
    }
}

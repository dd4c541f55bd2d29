package org.starwright.plan;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.starwright.model.Derivation;
import org.starwright.model.Located;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;

/**
 * The system whose values a column translates. Only one that is computed has to be kept with each row.
 *
 * @param column tells a stored row's system; null if all rows have the same
 * @param fixed that of all rows, if there is no column and they have one
 */
public record SourceSystem(
        @Nullable String column, @Nullable String fixed) {
    private static final Pattern QUOTED = Pattern.compile("'([^'\\\\]*)'");

    public static SourceSystem of(Field field) {
        Located system =
                field.spec().derivation() instanceof Derivation.Translate translate ? translate.system() : null;
        if (system == null) {
            return new SourceSystem(null, null);
        }
        Matcher quoted = QUOTED.matcher(system.text());
        return quoted.matches()
                ? new SourceSystem(null, quoted.group(1))
                : new SourceSystem(
                        UserSql.isColumn(system.text())
                                ? system.text().toLowerCase(Locale.ROOT)
                                : Field.system(field.name()),
                        null);
    }

    public boolean varies() {
        return column != null;
    }

    /** The SQL for the system of all rows, which is null where it varies. */
    public String common() {
        return Sql.cast(Sql.literal(fixed), SqlType.TEXT);
    }
}

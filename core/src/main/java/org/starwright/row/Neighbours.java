package org.starwright.row;

import java.util.Optional;
import org.starwright.sql.SqlType;

/** The other objects, as a dataset that is being loaded sees them. */
public interface Neighbours {
    /** An object's rows as they will be after this run, as far as they are computed. */
    LookupTarget target(String object);

    /** A SELECT that adds the dictionary's {@code code}, or null, to a relation whose distinct rows have the columns value and system. */
    String codes(String dictionary, String values);

    /** The type of an object's column, if it is known by now. */
    Optional<SqlType> knownType(String object, String column);
}

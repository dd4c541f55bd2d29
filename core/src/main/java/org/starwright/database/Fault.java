package org.starwright.database;

import java.sql.SQLException;
import java.util.Objects;

/** The kinds of failure that a database reports, each with its mend. */
public enum Fault {
    LOGIN("Check the connection's 'user' and 'password'"),
    RIGHTS("Have the connection's user granted that right"),
    CONNECTION("Check that the server is running, and the connection's 'url'"),
    FULL("Free some space on the server"),
    BUSY("Another session holds a lock. Let it finish"),
    VALUE("A value does not fit. Mend it, or the column that it goes to"),
    CONSTRAINT("A constraint refuses the rows. Mind that a collation may take two keys that differ in case for one"),
    OTHER("The message is the database's own");

    private final String mend;

    Fault(String mend) {
        this.mend = mend;
    }

    String mend() {
        return mend;
    }

    /** By the standard classes of SQLSTATE. */
    public static Fault ofState(SQLException failure) {
        String state = Objects.requireNonNullElse(failure.getSQLState(), "") + "  ";
        return switch (state.substring(0, 2)) {
            case "28" -> LOGIN;
            case "08" -> CONNECTION;
            case "22" -> VALUE;
            case "23" -> CONSTRAINT;
            case "40" -> BUSY;
            default -> state.startsWith("42501") ? RIGHTS : OTHER;
        };
    }
}

package org.starwright.target;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.starwright.engine.TableName;

/** What a target's ledger says of one table. It is stored as JSON, so these fields' names are part of the format. */
public final class Entry {
    /** Of the ledger, its entries, and the archive of the private state. */
    static final int FORMAT = 1;

    /** The part that every format has. */
    public static final class Heading {
        public long format;
    }

    public long format = FORMAT;

    public String target = "";

    /** Empty for the table of the private state. */
    public String object = "";

    public String schema = "";
    public String table = "";

    /** The path of the warehouse that wrote it. */
    public String warehouse = "";

    /** Each column with the database's type. */
    public Map<String, String> columns = new LinkedHashMap<>();

    public List<String> key = new ArrayList<>();

    public List<Index> indexes = new ArrayList<>();

    /** Whether an index on each link was asked for. */
    public boolean linkIndexes;

    public long rows;

    /** Of a view's rows, which have no change record. */
    public String fingerprint = "";

    /** The warehouse's last run when the table was brought up to date; 0 if what it holds is unknown. */
    public long run;

    public String token = "";

    TableName tableName() {
        return new TableName(schema, table);
    }
}

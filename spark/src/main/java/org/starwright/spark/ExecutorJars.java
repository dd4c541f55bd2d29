package org.starwright.spark;

import java.net.URL;
import java.util.List;
import org.apache.spark.SparkContext;

/** The jars that the executors need besides Spark's own: Iceberg's, and those with which Starwright reads and writes. */
final class ExecutorJars {
    /** A class of each. Those of the connectors need not be installed. */
    private static final List<String> CLASSES = List.of(
            "org/apache/iceberg/Table",
            "org/starwright/spark/SparkEngine",
            "org/starwright/engine/Engine",
            "com/dynatrace/hash4j/hashing/Hashing",
            "com/fasterxml/jackson/jr/ob/JSON",
            "org/dhatim/fastexcel/reader/ReadableWorkbook",
            "com/fasterxml/aalto/stax/InputFactoryImpl",
            "org/codehaus/stax2/XMLInputFactory2",
            "org/starwright/btx/BtxFormat",
            "com/scudata/dm/BFileReader");

    /** The bundled drivers. They are sent only when they are needed. */
    private static final List<String> DATABASE_DRIVERS = List.of(
            "org/postgresql/Driver",
            "org/mariadb/jdbc/Driver",
            "org/sqlite/JDBC",
            "com/microsoft/sqlserver/jdbc/SQLServerDriver");

    private ExecutorJars() {}

    static void addTo(SparkContext context) {
        add(context, CLASSES);
    }

    static void addDatabaseDrivers(SparkContext context) {
        add(context, DATABASE_DRIVERS);
    }

    /** Spark ignores a jar that it has already. */
    private static void add(SparkContext context, List<String> classes) {
        if (context.isLocal()) {
            return;
        }
        for (String name : classes) {
            URL place = ExecutorJars.class.getClassLoader().getResource(name + ".class");
            if (place != null && place.getProtocol().equals("jar")) {
                context.addJar(place.getPath().substring(0, place.getPath().lastIndexOf("!/")));
            }
        }
    }
}

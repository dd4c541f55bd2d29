package org.starwright.benchmarks;

import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;

/** A process that runs one SQL file on Spark. The benchmark is built without Spark, so it is called by reflection. */
public final class RunSparkSql {
    private RunSparkSql() {}

    public static void main(String[] arguments) throws IOException, ReflectiveOperationException {
        Class<?> type = Class.forName("org.apache.spark.sql.SparkSession");
        Object builder = type.getMethod("builder").invoke(null);
        Object session = builder.getClass().getMethod("getOrCreate").invoke(builder);
        Method sql = type.getMethod("sql", String.class);
        for (String statement : Files.readString(Path.of(arguments[0])).split(";\n", -1)) {
            if (!statement.isBlank()) {
                sql.invoke(session, statement);
            }
        }
        type.getMethod("stop").invoke(session);
    }
}

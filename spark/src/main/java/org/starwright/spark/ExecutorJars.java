package org.starwright.spark;

import com.dynatrace.hash4j.hashing.Hashing;
import com.fasterxml.aalto.stax.InputFactoryImpl;
import com.fasterxml.jackson.jr.ob.JSON;
import java.util.ServiceLoader;
import java.util.stream.Stream;
import org.apache.iceberg.Table;
import org.apache.spark.SparkContext;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.starwright.engine.Engine;
import org.starwright.source.part.FileFormat;
import org.starwright.spark.tasks.Texts;

/** The jars that the executors need besides Spark's own: Iceberg's, and those with which Starwright reads files. */
final class ExecutorJars {
    private ExecutorJars() {}

    static void addTo(SparkContext context) {
        Stream.<Class<?>>concat(
                        Stream.of(
                                Table.class,
                                Texts.class,
                                Engine.class,
                                Hashing.class,
                                JSON.class,
                                ReadableWorkbook.class,
                                InputFactoryImpl.class),
                        ServiceLoader.load(FileFormat.class).stream().map(ServiceLoader.Provider::type))
                .map(type ->
                        type.getProtectionDomain().getCodeSource().getLocation().toString())
                .filter(location -> location.endsWith(".jar"))
                .distinct()
                .forEach(context::addJar);
    }
}

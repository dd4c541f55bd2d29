<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.starwright</groupId>
    <artifactId>starwright</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>starwright-spark</artifactId>
  <name>Starwright on Spark</name>

  <properties>
    <!-- The command line's cases that run on Spark too, and how few of the history trials do. -->
    <cases>
      lookups/candidates, lookups/lost-matches, lookups/mutual, lookups/only-the-affected, lookups/own-keys,
      lookups/unstored, operations/erase-dated, operations/expect, operations/publish-step, operations/resume,
      recipes/dimension-lookup, recipes/numberized, recipes/reference-data, recipes/self-join, reference/calendars,
      reference/dictionary-faults, reference/dictionary-mends, reference/dictionary-options, reference/enumerations,
      reference/trees, rows/bad-row-of-a-query, rows/changes-are-noticed, rows/columns, rows/dates-and-integers,
      rows/environment-values, rows/filter-needs, rows/model-errors, rows/rules, rows/source-columns, rows/stored-as,
      semantic/providers, semantic/query, semantic/templates, history/awkward-names, history/column-renamed,
      history/dated-facts, history/deleted-facts, history/deletion-needs, history/empty-first-load,
      history/empty-snapshot, history/extract-takes, history/facts-missing, history/first-load-of, history/grain-in,
      history/inferred-member, history/junk-from, history/key-ignores-case, history/late-row-without,
      history/link-moves, history/links-come, history/load-mode, history/lookup-at-a-time, history/mended-spelling,
      history/new-column-with, history/plan-shows-rows, history/previous-and-current, history/rebuild-a-fact,
      history/guard, history/many-flagged, history/junk-combinations, history/new-columns, history/keys-in-order,
      history/rejected-rows, history/growing-log, lookups/few-rows, operations/erase-through-sql, rows/expression-errors,
      reference/tree-deleted, reference/enumeration-renames, reference/translated-key, reference/other-spellings,
      reference/systems-of, reference/entries-that, reference/mended-status, lookups/frozen-without,
      lookups/codes-in, lookups/extended-calendar,
      operations/erase-with-a, operations/erase-a-usual, rows/update-in-one-run,
      history/deletion-outlives, history/extract-corrects, reference/fact-keeps, files/, commands/every-command
    </cases>
    <history.every>4</history.every>
    <test.engine>{ spark: { master: 'local[2]', conf: { spark.sql.shuffle.partitions: 3 } } }</test.engine>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.starwright</groupId>
      <artifactId>starwright-core</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_2.13</artifactId>
      <version>4.1.4</version>
      <exclusions>
        <!-- 70 MB that only streaming and the history server use. -->
        <exclusion>
          <groupId>org.rocksdb</groupId>
          <artifactId>rocksdbjni</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.iceberg</groupId>
      <artifactId>iceberg-spark-runtime-4.1_2.13</artifactId>
      <version>1.12.0</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- The tests that DuckDB passes are compiled here again, and run with test.engine set. -->
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-testCompile</id>
            <configuration>
              <compileSourceRoots>
                <root>${project.basedir}/src/test/java</root>
                <root>${project.basedir}/../core/src/test/java</root>
                <root>${project.basedir}/../cli/src/test/java</root>
                <root>${project.basedir}/../connectors/src/test/java</root>
              </compileSourceRoots>
              <testIncludes>
                <include>**/spark/*.java</include>
                <include>**/engine/EngineContract.java</include>
                <include>**/history/*.java</include>
                <include>**/cli/CasesTest.java</include>
                <include>**/cli/EraseTest.java</include>
                <include>**/connectors/SqliteTest.java</include>
                <include>**/connectors/Spark*.java</include>
                <include>**/cli/Spark*.java</include>
              </testIncludes>
              <!-- Only DuckDB's loads make digests. -->
              <testExcludes>
                <exclude>**/FamiliarRowsTest.java</exclude>
              </testExcludes>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <forkCount>2</forkCount>
          <argLine>-XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=400m @src/main/launcher/java.options</argLine>
          <environmentVariables>
            <LC_ALL>C.UTF-8</LC_ALL>
            <CASE_SECRET>tangerine</CASE_SECRET>
            <TEST_SERVER_PASSWORD>s3cret-of-the-tests</TEST_SERVER_PASSWORD>
            <SPARK_LOCAL_IP>127.0.0.1</SPARK_LOCAL_IP>
          </environmentVariables>
          <systemPropertyVariables>
            <test.engine>${test.engine}</test.engine>
            <cases.root>../cli/src/test/cases</cases.root>
            <cases>${cases}</cases>
            <history.every>${history.every}</history.every>
          </systemPropertyVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Without tests the module is built without the command line. -->
    <profile>
      <id>tests</id>
      <activation>
        <property>
          <name>!maven.test.skip</name>
        </property>
      </activation>
      <dependencies>
        <dependency>
          <groupId>org.starwright</groupId>
          <artifactId>starwright-cli</artifactId>
          <version>${project.version}</version>
          <scope>test</scope>
        </dependency>
      </dependencies>
    </profile>

    <!-- What the script "add" runs: the module and its libraries in one folder. -->
    <profile>
      <id>folder</id>
      <activation>
        <property>
          <name>spark.folder</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-jar-plugin</artifactId>
            <configuration>
              <outputDirectory>${spark.folder}</outputDirectory>
            </configuration>
          </plugin>
          <plugin>
            <artifactId>maven-dependency-plugin</artifactId>
            <version>3.11.0</version>
            <executions>
              <execution>
                <phase>package</phase>
                <goals>
                  <goal>copy-dependencies</goal>
                </goals>
                <configuration>
                  <includeScope>runtime</includeScope>
                  <outputDirectory>${spark.folder}</outputDirectory>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>

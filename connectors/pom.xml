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
  <artifactId>starwright-connectors</artifactId>
  <name>Starwright connectors</name>

  <properties>
    <jollyday.version>2.19.0</jollyday.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.starwright</groupId>
      <artifactId>starwright-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.scudata.esproc</groupId>
      <artifactId>esproc</artifactId>
      <version>20230228</version>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.dhatim</groupId>
      <artifactId>fastexcel</artifactId>
      <version>0.20.2</version>
    </dependency>
  </dependencies>
</project>

<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>com.darkcollective.relix</groupId>
    <artifactId>relix</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>relix-analysis</artifactId>
  <name>relix-analysis</name>
  <description>Binding, analyses and the reference evaluator.</description>

  <properties>
    <relix.debug>${relix.core.debug}</relix.debug>
    <relix.unpublished>false</relix.unpublished>
    <relix.module>com.darkcollective.relix.analysis</relix.module>
  </properties>

  <dependencies>
    <dependency>
      <groupId>com.darkcollective.relix</groupId>
      <artifactId>relix-ast</artifactId>
    </dependency>
  </dependencies>
</project>

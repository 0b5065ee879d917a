<?xml version="1.0" encoding="UTF-8"?>
<!-- Every mode is given, so that the builder's umask does not reach the archives. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>archive</id>
  <formats>
    <format>tar.gz</format>
    <format>zip</format>
  </formats>

  <files>
    <file>
      <source>src/dist/bin/relix</source>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
    </file>
    <file>
      <source>src/dist/bin/relix.cmd</source>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0644</fileMode>
      <lineEnding>crlf</lineEnding>
    </file>
    <file>
      <source>../README.md</source>
      <fileMode>0644</fileMode>
    </file>
  </files>

  <fileSets>
    <fileSet>
      <directory>src/dist</directory>
      <outputDirectory/>
      <excludes>
        <exclude>bin/*</exclude>
      </excludes>
      <fileMode>0644</fileMode>
      <directoryMode>0755</directoryMode>
    </fileSet>
    <fileSet>
      <directory>../docs</directory>
      <outputDirectory>docs</outputDirectory>
      <excludes>
        <exclude>**/target/**</exclude>
      </excludes>
      <fileMode>0644</fileMode>
      <directoryMode>0755</directoryMode>
    </fileSet>
  </fileSets>

  <dependencySets>
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
      <excludes>
        <exclude>org.duckdb:duckdb_jdbc</exclude>
        <exclude>org.mariadb.jdbc:mariadb-java-client</exclude>
        <exclude>org.postgresql:postgresql</exclude>
        <exclude>org.xerial:sqlite-jdbc</exclude>
        <!-- These hold only annotations. -->
        <exclude>org.checkerframework:checker-qual</exclude>
        <exclude>org.jspecify:jspecify</exclude>
      </excludes>
      <fileMode>0644</fileMode>
      <directoryMode>0755</directoryMode>
    </dependencySet>
    <!-- The drivers come last on the class path, so that a command that needs none does not open their jars. -->
    <dependencySet>
      <outputDirectory>lib/drivers</outputDirectory>
      <includes>
        <include>org.duckdb:duckdb_jdbc</include>
        <include>org.mariadb.jdbc:mariadb-java-client</include>
        <include>org.postgresql:postgresql</include>
        <include>org.xerial:sqlite-jdbc</include>
      </includes>
      <fileMode>0644</fileMode>
      <directoryMode>0755</directoryMode>
    </dependencySet>
  </dependencySets>
</assembly>

<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>com.darkcollective.relix</groupId>
    <artifactId>relix</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>relix-fuzz</artifactId>
  <description>Jazzer targets for the parsers, built only in the fuzz profile. Not published.</description>

  <dependencies>
    <dependency>
      <groupId>com.darkcollective.relix</groupId>
      <artifactId>relix-sql</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.darkcollective.relix</groupId>
      <artifactId>relix-testkit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.code-intelligence</groupId>
      <artifactId>jazzer-junit</artifactId>
      <version>0.30.0</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.apache.maven.plugins</groupId>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <includes>
            <include>**/*Fuzz.java</include>
          </includes>
          <!-- Jazzer fuzzes one target in a process, and leaves its corpus and findings in the working directory. -->
          <reuseForks>false</reuseForks>
          <workingDirectory>${project.build.directory}/fuzz</workingDirectory>
          <environmentVariables>
            <JAZZER_FUZZ>1</JAZZER_FUZZ>
          </environmentVariables>
          <argLine>-Xmx1g</argLine>
          <!-- Jazzer applies @Timeout to each input. JUnit would apply it to the whole run. -->
          <properties>
            <configurationParameters>
              jazzer.instrument = com.darkcollective.relix.**
              junit.jupiter.execution.timeout.mode = disabled
            </configurationParameters>
          </properties>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>

<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>com.darkcollective.relix</groupId>
    <artifactId>relix</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>relix-release</artifactId>
  <description>Tests of what is shipped: the API, the jars, the archive and the manual. Not published.</description>

  <dependencies>
    <dependency>
      <groupId>com.darkcollective.relix</groupId>
      <artifactId>relix-ast</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.darkcollective.relix</groupId>
      <artifactId>relix-analysis</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.darkcollective.relix</groupId>
      <artifactId>relix-optimizer</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.darkcollective.relix</groupId>
      <artifactId>relix-sql</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.darkcollective.relix</groupId>
      <artifactId>relix-engine</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.darkcollective.relix</groupId>
      <artifactId>relix-cli</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.darkcollective.relix</groupId>
      <artifactId>relix-testkit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.5.1</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.apache.maven.plugins</groupId>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <argLine>--enable-native-access=ALL-UNNAMED</argLine>
        </configuration>
      </plugin>
      <plugin>
        <groupId>org.apache.maven.plugins</groupId>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>

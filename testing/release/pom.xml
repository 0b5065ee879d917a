<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>com.darkcollective.relix</groupId>
    <artifactId>relix</artifactId>
    <version>0.2.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>relix-release</artifactId>
  <description>Tests of what is shipped: the API, the jars, the archive and the manual. Not published.</description>

  <properties>
    <!-- Either way of skipping the tests skips the consumer's build. -->
    <maven.test.skip>false</maven.test.skip>
    <skipTests>${maven.test.skip}</skipTests>
  </properties>

  <dependencies>
    <!-- Only these three, being outside the test scope, are installed for the consumer. -->
    <dependency>
      <groupId>com.darkcollective.relix</groupId>
      <artifactId>relix-ast</artifactId>
    </dependency>
    <dependency>
      <groupId>com.darkcollective.relix</groupId>
      <artifactId>relix-analysis</artifactId>
    </dependency>
    <dependency>
      <groupId>com.darkcollective.relix</groupId>
      <artifactId>relix-optimizer</artifactId>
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
      <artifactId>relix-jdbc</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.darkcollective.relix</groupId>
      <artifactId>relix-connector-test</artifactId>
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
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>ship</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <build>
        <plugins>
          <!-- Builds docs/examples/consumer against a Maven repository of its own. -->
          <plugin>
            <groupId>org.apache.maven.plugins</groupId>
            <artifactId>maven-invoker-plugin</artifactId>
            <version>3.10.1</version>
            <configuration>
              <projectsDirectory>${project.basedir}/../../docs/examples</projectsDirectory>
              <cloneProjectsTo>${project.build.directory}/examples</cloneProjectsTo>
              <localRepositoryPath>${project.build.directory}/repository</localRepositoryPath>
              <settingsFile>src/consumer/settings.xml</settingsFile>
              <mergeUserSettings>true</mergeUserSettings>
              <mavenOpts>-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Daether.offline.protocols=file</mavenOpts>
              <streamLogsOnFailures>true</streamLogsOnFailures>
              <skipInstallation>${skipTests}</skipInstallation>
              <skipInvocation>${skipTests}</skipInvocation>
            </configuration>
            <executions>
              <execution>
                <phase>pre-integration-test</phase>
                <goals>
                  <goal>install</goal>
                  <goal>run</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <!-- The *IT tests need the jars and archives, so they run after packaging. -->
          <plugin>
            <groupId>org.apache.maven.plugins</groupId>
            <artifactId>maven-failsafe-plugin</artifactId>
            <version>3.6.1</version>
            <configuration>
              <useModulePath>false</useModulePath>
              <argLine>${test.jvm}</argLine>
              <systemPropertyVariables>
                <relix.root>${maven.multiModuleProjectDirectory}</relix.root>
                <relix.version>${project.version}</relix.version>
                <jqwik.database>${project.build.directory}/jqwik-database</jqwik.database>
              </systemPropertyVariables>
            </configuration>
            <executions>
              <execution>
                <goals>
                  <goal>integration-test</goal>
                  <goal>verify</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>

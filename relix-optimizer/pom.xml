<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>com.darkcollective.relix</groupId>
    <artifactId>relix</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>relix-optimizer</artifactId>
  <name>relix-optimizer</name>
  <description>The rules, and the pipeline that runs them.</description>

  <properties>
    <relix.debug>${relix.core.debug}</relix.debug>
    <relix.unpublished>false</relix.unpublished>
    <relix.module>com.darkcollective.relix.optimizer</relix.module>
  </properties>

  <dependencies>
    <dependency>
      <groupId>com.darkcollective.relix</groupId>
      <artifactId>relix-analysis</artifactId>
    </dependency>
    <dependency>
      <groupId>com.darkcollective.relix</groupId>
      <artifactId>relix-testkit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- Only the compiler reads the annotations of an unexported package, and the core must stay under 1.5 MB. -->
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <excludes>
            <exclude>**/internal/**/package-info.class</exclude>
          </excludes>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Mutation testing of the passes and analyses: mvn -Pmutation -Dquick test-compile -pl relix-optimizer -am -->
    <profile>
      <id>mutation</id>
      <properties>
        <mutation.root>com.darkcollective.relix</mutation.root>
        <!-- -Dmutation.classes='*.JoinSides*' narrows a run. -->
        <mutation.classes>${mutation.root}.optimizer.internal.*,${mutation.root}.analysis.property.*,${mutation.root}.analysis.JoinSides*,${mutation.root}.analysis.NullRejection*,${mutation.root}.analysis.RelationDeterminism*,${mutation.root}.analysis.PropertyDeriver*</mutation.classes>
      </properties>
      <build>
        <plugins>
          <plugin>
            <groupId>org.pitest</groupId>
            <artifactId>pitest-maven</artifactId>
            <version>1.30.2</version>
            <dependencies>
              <dependency>
                <groupId>org.pitest</groupId>
                <artifactId>pitest-junit5-plugin</artifactId>
                <version>1.2.3</version>
              </dependency>
            </dependencies>
            <configuration>
              <crossModule>true</crossModule>
              <targetClasses>${mutation.classes}</targetClasses>
              <additionalClasspathElements>
                <element>${maven.multiModuleProjectDirectory}/relix-analysis/target/test-classes</element>
              </additionalClasspathElements>
              <targetTests>
                <test>${mutation.root}.optimizer.*Test</test>
                <test>${mutation.root}.analysis.JoinSidesTest</test>
                <test>${mutation.root}.analysis.NullRejectionTest</test>
                <test>${mutation.root}.analysis.RelationDeterminismTest</test>
                <test>${mutation.root}.analysis.PropertyDeriverTest</test>
              </targetTests>
              <!-- Random plans do not count: a mutant must fall to a test that states a law. -->
              <excludedTestClasses>
                <test>*.PromiseTest</test>
              </excludedTestClasses>
              <excludedGroups>large</excludedGroups>
              <classpathDependencyExcludes>
                <exclude>net.jqwik:jqwik-engine</exclude>
              </classpathDependencyExcludes>
              <jvmArgs>
                <arg>-Drelix.root=${maven.multiModuleProjectDirectory}</arg>
                <arg>-Drelix.brief=true</arg>
                <arg>-Djunit.jupiter.extensions.autodetection.enabled=true</arg>
                <arg>-Xms512m</arg>
                <arg>-Xmx1g</arg>
                <arg>-XX:+UseSerialGC</arg>
                <arg>-XX:TieredStopAtLevel=1</arg>
              </jvmArgs>
              <timeoutConstant>2500</timeoutConstant>
              <mutationThreshold>90</mutationThreshold>
              <outputFormats>HTML,XML</outputFormats>
            </configuration>
            <executions>
              <execution>
                <phase>test-compile</phase>
                <goals>
                  <goal>mutationCoverage</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>

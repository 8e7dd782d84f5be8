<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.github.camelvertica</groupId>
    <artifactId>camel-vertica-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>camel-vertica-endpoint-parent</artifactId>
  <packaging>pom</packaging>
  <name>Camel Vertica :: Endpoint parent</name>
  <description>Builds an endpoint's module, with its configurers and catalog JSON</description>

  <dependencies>
    <dependency>
      <groupId>io.github.camelvertica</groupId>
      <artifactId>camel-vertica-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.camel</groupId>
      <artifactId>camel-support</artifactId>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <properties>
    <generated.sources>${project.build.directory}/generated-sources/camel</generated.sources>
    <generated.resources>${project.build.directory}/generated-resources/camel</generated.resources>
  </properties>

  <build>
    <resources>
      <resource>
        <directory>${generated.resources}</directory>
      </resource>
    </resources>
  </build>

  <profiles>
    <profile>
      <id>camel-metadata</id>
      <activation>
        <file>
          <exists>src/main/java</exists>
        </file>
      </activation>
      <build>
        <plugins>
          <plugin>
            <groupId>org.apache.camel</groupId>
            <artifactId>camel-component-maven-plugin</artifactId>
            <version>${camel.version}</version>
            <executions>
              <execution>
                <!-- It reads the compiled classes, so what it writes is compiled and copied in the next phase. -->
                <phase>compile</phase>
                <goals>
                  <goal>generate</goal>
                </goals>
                <configuration>
                  <sourcesOutputDir>${generated.sources}</sourcesOutputDir>
                  <resourcesOutputDir>${generated.resources}</resourcesOutputDir>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <groupId>org.apache.camel</groupId>
            <artifactId>camel-package-maven-plugin</artifactId>
            <version>${camel.version}</version>
            <executions>
              <execution>
                <phase>compile</phase>
                <goals>
                  <goal>generate-components-list</goal>
                </goals>
                <configuration>
                  <componentOutDir>${generated.resources}</componentOutDir>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <executions>
              <execution>
                <id>compile-generated</id>
                <phase>process-classes</phase>
                <goals>
                  <goal>compile</goal>
                </goals>
                <configuration>
                  <compileSourceRoots>${generated.sources}</compileSourceRoots>
                  <useIncrementalCompilation>false</useIncrementalCompilation>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-resources-plugin</artifactId>
            <executions>
              <execution>
                <id>copy-generated</id>
                <phase>process-classes</phase>
                <goals>
                  <goal>resources</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>

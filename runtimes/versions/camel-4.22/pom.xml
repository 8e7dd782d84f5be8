<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.github.camelvertica</groupId>
    <artifactId>camel-vertica-camel-versions</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>camel-vertica-on-camel-4.22</artifactId>
  <name>Camel Vertica :: On Camel 4.22</name>
  <description>The newest Camel that the jars run on</description>

  <properties>
    <camel.version>4.22.3</camel.version>
  </properties>

  <dependencies>
    <!-- The tests use little of these two, and the newer jars could not be had. -->
    <dependency>
      <groupId>org.apache.camel</groupId>
      <artifactId>camel-resilience4j</artifactId>
      <version>4.18.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.camel</groupId>
      <artifactId>camel-spring-jdbc</artifactId>
      <version>4.18.0</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <profiles>
    <profile>
      <id>java-25</id>
      <activation>
        <property>
          <name>env.JAVA25_HOME</name>
        </property>
      </activation>
      <properties>
        <jvm>${env.JAVA25_HOME}/bin/java</jvm>
      </properties>
    </profile>
  </profiles>
</project>

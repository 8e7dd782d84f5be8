<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.github.camelvertica</groupId>
    <artifactId>camel-vertica-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>camel-vertica-camel-versions</artifactId>
  <packaging>pom</packaging>
  <name>Camel Vertica :: Camel versions</name>
  <description>Runs the built jars and their tests on the Camel that each module names</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.github.camelvertica</groupId>
      <artifactId>camel-vertica-contract-tests</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.github.camelvertica</groupId>
      <artifactId>camel-vertica-example-camel-main</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.github.camelvertica</groupId>
      <artifactId>camel-vertica-example-camel-main</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.camel</groupId>
      <artifactId>camel-resilience4j</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.camel</groupId>
      <artifactId>camel-spring</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.camel</groupId>
      <artifactId>camel-spring-jdbc</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.camel</groupId>
      <artifactId>camel-test-junit5</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.github.camelvertica</groupId>
      <artifactId>camel-vertica-testkit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.micrometer</groupId>
      <artifactId>micrometer-core</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.awaitility</groupId>
      <artifactId>awaitility</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <dependenciesToScan>io.github.camelvertica:*:test-jar</dependenciesToScan>
          <!-- The other databases would show nothing more about Camel. -->
          <includes>
            <include>CamelToolsTest</include>
            <include>CheckpointRouteTest</include>
            <include>ConsumerRouteTest</include>
            <include>InlineSqlTest</include>
            <include>OptionsTest</include>
            <include>OutputTest</include>
            <include>PostgresContractTest</include>
            <include>ShopTest</include>
          </includes>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>

<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <!-- It has no parent, whose versions of Camel and of other libraries would be imported with it. -->
  <groupId>io.github.camelvertica</groupId>
  <artifactId>camel-vertica-bom</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>
  <name>Camel Vertica :: BOM</name>
  <description>One version for all of Camel Vertica's jars</description>

  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0.txt</url>
    </license>
  </licenses>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>io.github.camelvertica</groupId>
        <artifactId>camel-vertica-core</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.github.camelvertica</groupId>
        <artifactId>camel-vertica-select</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.github.camelvertica</groupId>
        <artifactId>camel-vertica-lookup</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.github.camelvertica</groupId>
        <artifactId>camel-sql-execute</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.github.camelvertica</groupId>
        <artifactId>camel-vertica-load</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.github.camelvertica</groupId>
        <artifactId>camel-vertica-spring-boot-starter</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.github.camelvertica</groupId>
        <artifactId>camel-vertica-kamelets</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-clean-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-install-plugin</artifactId>
          <version>3.2.0</version>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>

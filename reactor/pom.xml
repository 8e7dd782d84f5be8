<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.github.camelvertica</groupId>
    <artifactId>camel-vertica-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>camel-vertica-reactor</artifactId>
  <packaging>pom</packaging>
  <name>Camel Vertica :: Reactor</name>
  <description>The modules that use the endpoints, which a profile that runs one of them leaves out</description>

  <modules>
    <module>../contract-tests</module>
    <module>../benchmarks</module>
    <module>../examples/quickstart</module>
    <module>../examples/copy-table</module>
    <module>../examples/sync-tables</module>
    <module>../examples/csv-drop-folder</module>
    <module>../runtimes/spring-boot-starter</module>
    <module>../runtimes/karaf</module>
    <module>../runtimes/kamelets</module>
    <module>../runtimes/bom</module>
    <module>../examples/camel-main</module>
    <module>../examples/spring-boot</module>
    <module>../examples/redshift-lookup</module>
  </modules>

  <properties>
    <maven.install.skip>true</maven.install.skip>
  </properties>
</project>

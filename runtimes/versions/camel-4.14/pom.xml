<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.github.camelvertica</groupId>
    <artifactId>camel-vertica-camel-versions</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>camel-vertica-on-camel-4.14</artifactId>
  <name>Camel Vertica :: On Camel 4.14</name>
  <description>The oldest Camel that the jars run on</description>

  <properties>
    <camel.version>4.14.0</camel.version>
  </properties>
</project>

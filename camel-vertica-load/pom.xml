<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.github.camelvertica</groupId>
    <artifactId>camel-vertica-endpoint-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../endpoint-parent</relativePath>
  </parent>

  <artifactId>camel-vertica-load</artifactId>
  <name>Camel Vertica :: Load</name>
  <description>Loads documents into a table, all or nothing</description>
</project>

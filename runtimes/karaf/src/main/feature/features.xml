<?xml version="1.0" encoding="UTF-8"?>
<features xmlns="http://karaf.apache.org/xmlns/features/v1.6.0" name="camel-vertica-${project.version}">

  <feature name="camel-vertica" version="${project.version}" description="The four endpoints, without a driver">
    <feature version="[4.14,5)">camel-core</feature>
    <feature version="[4.14,5)">camel-jdbc</feature>

    <bundle dependency="true">mvn:com.fasterxml.jackson.core/jackson-annotations/${jackson.version}</bundle>
    <bundle dependency="true">mvn:com.fasterxml.jackson.core/jackson-core/${jackson.version}</bundle>
    <bundle dependency="true">mvn:com.fasterxml.jackson.core/jackson-databind/${jackson.version}</bundle>
    <bundle dependency="true">mvn:com.github.ben-manes.caffeine/caffeine/${caffeine.version}</bundle>
    <bundle dependency="true">mvn:com.zaxxer/HikariCP/${hikari.version}</bundle>
    <bundle dependency="true">mvn:de.siegmar/fastcsv/${fastcsv.version}</bundle>
    <bundle dependency="true">mvn:org.apache.commons/commons-lang3/3.20.0</bundle>
    <bundle dependency="true">mvn:org.apache.commons/commons-text/${commons-text.version}</bundle>

    <bundle>mvn:io.github.camelvertica/camel-vertica-core/${project.version}</bundle>
    <bundle>mvn:io.github.camelvertica/camel-vertica-select/${project.version}</bundle>
    <bundle>mvn:io.github.camelvertica/camel-vertica-lookup/${project.version}</bundle>
    <bundle>mvn:io.github.camelvertica/camel-sql-execute/${project.version}</bundle>
    <bundle>mvn:io.github.camelvertica/camel-vertica-load/${project.version}</bundle>
  </feature>

  <feature name="vertica-driver" version="${project.version}" description="Vertica's JDBC driver, which is no bundle">
    <feature prerequisite="true">wrap</feature>
    <bundle>wrap:mvn:com.vertica.jdbc/vertica-jdbc/${vertica.version}$Bundle-SymbolicName=vertica-jdbc&amp;Export-Package=com.vertica.*</bundle>
  </feature>

  <feature name="postgresql-driver" version="${project.version}" description="PostgreSQL's JDBC driver">
    <bundle>mvn:org.postgresql/postgresql/${postgresql.version}</bundle>
  </feature>
</features>

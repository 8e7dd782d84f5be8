<?xml version="1.0" encoding="UTF-8"?>
<features xmlns="http://karaf.apache.org/xmlns/features/v1.6.0" name="test">
  <repository>mvn:io.github.camelvertica/camel-vertica-karaf/${project.version}/xml/features</repository>

  <!-- These two stand in for camel-karaf's features of the same names, with Camel's plain jars wrapped as bundles. -->
  <feature name="camel-core" version="${camel.version}">
    <feature prerequisite="true">wrap</feature>
    <bundle start-level="70">mvn:org.apache.camel.karaf/camel-core-osgi/4.14.5</bundle>
    <bundle>wrap:mvn:org.apache.camel/camel-api/${camel.version}$Bundle-SymbolicName=camel-api&amp;${wrapped}</bundle>
    <bundle>wrap:mvn:org.apache.camel/camel-base/${camel.version}$Bundle-SymbolicName=camel-base&amp;${wrapped}</bundle>
    <bundle>wrap:mvn:org.apache.camel/camel-base-engine/${camel.version}$Bundle-SymbolicName=camel-base-engine&amp;${wrapped}</bundle>
    <bundle>wrap:mvn:org.apache.camel/camel-core-engine/${camel.version}$Bundle-SymbolicName=camel-core-engine&amp;${wrapped}</bundle>
    <bundle>wrap:mvn:org.apache.camel/camel-core-languages/${camel.version}$Bundle-SymbolicName=camel-core-languages&amp;${wrapped}</bundle>
    <bundle>wrap:mvn:org.apache.camel/camel-core-model/${camel.version}$Bundle-SymbolicName=camel-core-model&amp;${wrapped}</bundle>
    <bundle>wrap:mvn:org.apache.camel/camel-core-processor/${camel.version}$Bundle-SymbolicName=camel-core-processor&amp;${wrapped}</bundle>
    <bundle>wrap:mvn:org.apache.camel/camel-core-reifier/${camel.version}$Bundle-SymbolicName=camel-core-reifier&amp;${wrapped}</bundle>
    <bundle>wrap:mvn:org.apache.camel/camel-direct/${camel.version}$Bundle-SymbolicName=camel-direct&amp;${wrapped}</bundle>
    <bundle>wrap:mvn:org.apache.camel/camel-health/${camel.version}$Bundle-SymbolicName=camel-health&amp;${wrapped}</bundle>
    <bundle>wrap:mvn:org.apache.camel/camel-management-api/${camel.version}$Bundle-SymbolicName=camel-management-api&amp;${wrapped}</bundle>
    <bundle>wrap:mvn:org.apache.camel/camel-support/${camel.version}$Bundle-SymbolicName=camel-support&amp;${wrapped}</bundle>
    <bundle>wrap:mvn:org.apache.camel/camel-util/${camel.version}$Bundle-SymbolicName=camel-util&amp;${wrapped}</bundle>
    <bundle>wrap:mvn:org.apache.camel/camel-util-json/${camel.version}$Bundle-SymbolicName=camel-util-json&amp;${wrapped}</bundle>
    <bundle>wrap:mvn:org.apache.camel/camel-xml-jaxp-util/${camel.version}$Bundle-SymbolicName=camel-xml-jaxp-util&amp;${wrapped}</bundle>
  </feature>

  <feature name="camel-jdbc" version="${camel.version}">
    <bundle>wrap:mvn:org.apache.camel/camel-jdbc/${camel.version}$Bundle-SymbolicName=camel-jdbc&amp;${wrapped}</bundle>
  </feature>

  <feature name="example">
    <feature>camel-vertica</feature>
    <bundle start-level="90">${project.baseUri}target/${project.build.finalName}.jar</bundle>
  </feature>
</features>

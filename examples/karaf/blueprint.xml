<?xml version="1.0" encoding="UTF-8"?>
<!-- For Karaf's deploy folder, with the feature camel-blueprint. Its beans and routes are tested on Spring XML only: see docs/runtimes.md. -->
<blueprint xmlns="http://www.osgi.org/xmlns/blueprint/v1.0.0"
           xmlns:ext="http://aries.apache.org/blueprint/xmlns/blueprint-ext/v1.0.0">

  <ext:property-placeholder/>

  <bean id="warehouse" class="io.github.camelvertica.account.Account" destroy-method="close">
    <argument value="${warehouse.url}"/>
  </bean>
  <bean id="errorDocument" class="io.github.camelvertica.camel.ErrorDocument"/>

  <camelContext xmlns="http://camel.apache.org/schema/blueprint">
    <route>
      <from uri="vertica-select:new_orders?checkpoint=orders&amp;delay=1000"/>
      <to uri="vertica-lookup:customers?keys=id=$customer&amp;outputFields=city&amp;mergeMode=flat&amp;rejectUri=direct:rejected"/>
      <to uri="vertica-load:orders?strategy=merge&amp;primaryKey=id"/>
      <to uri="sql-execute:audit?sql=INSERT INTO imports VALUES ($loaded)"/>
    </route>
    <route>
      <from uri="direct:rejected"/>
      <process ref="errorDocument"/>
      <to uri="sql-execute:reject?sql=INSERT INTO rejects VALUES ($original.id, $error)"/>
    </route>
  </camelContext>
</blueprint>

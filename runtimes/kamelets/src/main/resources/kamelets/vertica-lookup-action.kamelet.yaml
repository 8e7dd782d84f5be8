apiVersion: camel.apache.org/v1
kind: Kamelet
metadata:
  name: vertica-lookup-action
  labels:
    camel.apache.org/kamelet.type: action
  annotations:
    camel.apache.org/provider: Camel Vertica
    camel.apache.org/kamelet.group: Vertica
    camel.apache.org/kamelet.icon: data:image/svg+xml;base64,PHN2ZyB4bWxucz0iaHR0cDovL3d3dy53My5vcmcvMjAwMC9zdmciIHZpZXdCb3g9IjAgMCAyNCAyNCIgZmlsbD0ibm9uZSIgc3Ryb2tlPSIjMjQ2IiBzdHJva2Utd2lkdGg9IjIiPjxlbGxpcHNlIGN4PSIxMiIgY3k9IjUiIHJ4PSI4IiByeT0iMyIvPjxwYXRoIGQ9Ik00IDV2MTRjMCA0IDE2IDQgMTYgMFY1Ii8+PC9zdmc+
spec:
  definition:
    title: Vertica Lookup Action
    description: Enriches the documents of each message from a table, and gives them as JSON.
    type: object
    required: [url, table]
    properties:
      url:
        title: URL
        description: "The database, as vertica://user@host:5433/db, or with redshift://, databricks://, postgresql://, duckdb:// or jdbc:."
        type: string
        example: vertica://dbadmin@warehouse:5433/sales
      username:
        title: User name
        description: The user, if the URL has none.
        type: string
      password:
        title: Password
        description: The user's password, or Databricks' token.
        type: string
        format: password
        x-descriptors: ["urn:camel:group:credentials"]
      table:
        title: Table
        description: The table, as table or schema.table.
        type: string
      keys:
        title: Keys
        description: Equalities of columns and fields. Give keys, a condition or both.
        type: string
        example: id=$customerId
      where:
        title: Condition
        description: Any further SQL, without the keyword.
        type: string
      outputFields:
        title: Columns
        description: A select list. By default, every column.
        type: string
      mergeMode:
        title: Merge mode
        description: How a row and its document become one.
        type: string
        enum: [flat, original, none]
        default: flat
      onMiss:
        title: On a miss
        description: What happens to a document that no row matches.
        type: string
        enum: [fail, passThrough, drop]
      cacheTtl:
        title: Cache time
        description: How long a row is kept, such as 60s.
        type: string
      rejectUri:
        title: Rejects
        description: Where each failed document is sent, so that the others go on.
        type: string
  dependencies:
    - mvn:io.github.camelvertica:camel-vertica-kamelets:${project.version}
    - mvn:com.vertica.jdbc:vertica-jdbc:${vertica.version}
    - camel:jackson
  template:
    beans:
      - name: account
        type: "#class:io.github.camelvertica.account.Account"
        destroyMethod: close
        properties:
          url: "{{url}}"
          username: "{{?username}}"
          password: "{{?password}}"
      - name: keysSql
        type: "#class:io.github.camelvertica.kamelets.Sql"
        properties:
          text: "{{?keys}}"
      - name: outputFieldsSql
        type: "#class:io.github.camelvertica.kamelets.Sql"
        properties:
          text: "{{?outputFields}}"
      - name: whereSql
        type: "#class:io.github.camelvertica.kamelets.Sql"
        properties:
          text: "{{?where}}"
    from:
      uri: kamelet:source
      steps:
        - to:
            uri: vertica-lookup:{{table}}
            parameters:
              dataSource: "#bean:{{account}}"
              mergeMode: "{{mergeMode}}"
              keys: "#bean:{{keysSql}}"
              where: "#bean:{{whereSql}}"
              outputFields: "#bean:{{outputFieldsSql}}"
              onMiss: "{{?onMiss}}"
              cacheTtl: "{{?cacheTtl}}"
              rejectUri: "{{?rejectUri}}"
        - marshal:
            json: {}

- beans:
    - name: source
      type: io.github.camelvertica.account.Account
      destroyMethod: close
      properties:
        url: "{{source.url}}"
    - name: warehouse
      type: io.github.camelvertica.account.Account
      destroyMethod: close
      properties:
        url: "{{warehouse.url}}"

# Follows the commits of one table, and merges them into a table of the same name, which it creates.
# The position is stored in the warehouse, in the transaction of the rows.
- routeTemplate:
    id: sync
    parameters:
      - name: table
      - name: key
        defaultValue: id
    from:
      uri: vertica-select:{{table}}
      parameters:
        dataSource: "#source"
        checkpoint: "{{table}}"
        checkpointStore: "#warehouse"
        delay: "{{sync.delay:2000}}"
      steps:
        - to:
            uri: vertica-load:{{table}}
            parameters:
              dataSource: "#warehouse"
              strategy: merge
              primaryKey: "{{key}}"
              onNewField: add
              checkpoint: "{{table}}"
        - log: "{{table}}: ${body[loaded]} rows"

- templatedRoute:
    routeTemplateRef: sync
    routeId: customers
    parameters:
      - { name: table, value: customers }

- templatedRoute:
    routeTemplateRef: sync
    routeId: orders
    parameters:
      - { name: table, value: orders }

- templatedRoute:
    routeTemplateRef: sync
    routeId: order_lines
    parameters:
      - { name: table, value: order_lines }
      - { name: key, value: "order_id,line" }

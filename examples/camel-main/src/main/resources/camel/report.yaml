# A pool of its own, so that slow reports cannot take the connections of the loads.
- beans:
    - name: reports
      type: io.github.camelvertica.account.Account
      destroyMethod: close
      properties:
        url: "{{warehouse.url}}"
        maximumPoolSize: 2

- route:
    from:
      uri: direct:report
      steps:
        - to:
            uri: vertica-select:orders
            parameters:
              dataSource: "#reports"
              outputFields: id, city, amount + shipping AS total
              orderBy: total DESC
              limit: 10
              mergeMode: none
              onEmpty: empty
        - marshal:
            json: {}
        - to: file:{{shop.folder}}?fileName=largest.json

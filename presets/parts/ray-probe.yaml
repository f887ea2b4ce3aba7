exec:
  command:
    - bash
    - -c
    - @with@python huggingfaceserver/health_check.py @check@
periodSeconds: @period@
timeoutSeconds: @timeout@
failureThreshold: @failures@

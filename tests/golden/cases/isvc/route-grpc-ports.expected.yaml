objects:
- kind: Deployment
  apiVersion: apps/v1
  metadata:
    name: demo-predictor
    namespace: default
    labels:
      app: isvc.demo-predictor
      component: predictor
      serving.kserve.io/inferenceservice: demo
    annotations:
      internal.serving.kserve.io/logger: 'true'
      internal.serving.kserve.io/logger-mode: all
      serving.kserve.io/deploymentMode: Standard
  spec:
    selector:
      matchLabels:
        app: isvc.demo-predictor
    template:
      metadata:
        name: demo-predictor
        namespace: default
        labels:
          app: isvc.demo-predictor
          component: predictor
          serving.kserve.io/inferenceservice: demo
        annotations:
          internal.serving.kserve.io/logger: 'true'
          internal.serving.kserve.io/logger-mode: all
          serving.kserve.io/deploymentMode: Standard
      spec:
        containers:
        - name: kserve-container
          image: i
          ports:
          - name: h2c
            containerPort: 9000
            protocol: TCP
          - name: web
            containerPort: 8000
            protocol: TCP
          - name: grpc-x
            containerPort: 9001
            protocol: TCP
          env:
          - name: INFERENCE_SERVICE_NAME
            value: demo
          resources:
            limits:
              cpu: '1'
              memory: 2Gi
            requests:
              cpu: '1'
              memory: 2Gi
          readinessProbe:
            tcpSocket:
              port: 9000
            timeoutSeconds: 1
            periodSeconds: 10
            successThreshold: 1
            failureThreshold: 3
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
          imagePullPolicy: IfNotPresent
        restartPolicy: Always
        terminationGracePeriodSeconds: 30
        dnsPolicy: ClusterFirst
        securityContext: {}
        schedulerName: default-scheduler
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxUnavailable: 25%
        maxSurge: 25%
    revisionHistoryLimit: 10
    progressDeadlineSeconds: 600
- kind: Deployment
  apiVersion: apps/v1
  metadata:
    name: demo-transformer
    namespace: default
    labels:
      app: isvc.demo-transformer
      component: transformer
      serving.kserve.io/inferenceservice: demo
    annotations:
      serving.kserve.io/deploymentMode: Standard
  spec:
    selector:
      matchLabels:
        app: isvc.demo-transformer
    template:
      metadata:
        name: demo-transformer
        namespace: default
        labels:
          app: isvc.demo-transformer
          component: transformer
          serving.kserve.io/inferenceservice: demo
        annotations:
          serving.kserve.io/deploymentMode: Standard
      spec:
        containers:
        - name: kserve-container
          image: i
          args:
          - --model_name
          - demo
          - --predictor_host
          - demo-predictor.default
          - --http_port
          - '8080'
          ports:
          - name: web
            containerPort: 1
            protocol: TCP
          - name: grpc
            containerPort: 2
            protocol: UDP
          env:
          - name: INFERENCE_SERVICE_NAME
            value: demo
          resources:
            limits:
              cpu: '1'
              memory: 2Gi
            requests:
              cpu: '1'
              memory: 2Gi
          readinessProbe:
            tcpSocket:
              port: 1
            timeoutSeconds: 1
            periodSeconds: 10
            successThreshold: 1
            failureThreshold: 3
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
          imagePullPolicy: IfNotPresent
        restartPolicy: Always
        terminationGracePeriodSeconds: 30
        dnsPolicy: ClusterFirst
        securityContext: {}
        schedulerName: default-scheduler
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxUnavailable: 25%
        maxSurge: 25%
    revisionHistoryLimit: 10
    progressDeadlineSeconds: 600
- kind: HTTPRoute
  apiVersion: gateway.networking.k8s.io/v1
  metadata:
    name: demo
    namespace: default
    annotations:
      serving.kserve.io/deploymentMode: Standard
  spec:
    parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      namespace: kserve
      name: gw
    hostnames:
    - demo-default.ex.com
    - demo-default.o.org
    - ex.com
    rules:
    - matches:
      - path:
          type: RegularExpression
          value: ^/inference\.GRPCInferenceService/.*$
        headers:
        - type: RegularExpression
          name: content-type
          value: ^application/grpc.*
      filters:
      - type: RequestHeaderModifier
        requestHeaderModifier:
          set:
          - name: KServe-Isvc-Name
            value: demo
          - name: KServe-Isvc-Namespace
            value: default
      backendRefs:
      - kind: Service
        name: demo-transformer
        namespace: default
        port: 2
      timeouts:
        request: 60s
    - matches:
      - path:
          type: RegularExpression
          value: ^/.*$
      filters:
      - type: RequestHeaderModifier
        requestHeaderModifier:
          set:
          - name: KServe-Isvc-Name
            value: demo
          - name: KServe-Isvc-Namespace
            value: default
      backendRefs:
      - kind: Service
        name: demo-transformer
        namespace: default
        port: 80
      timeouts:
        request: 60s
    - matches:
      - path:
          type: RegularExpression
          value: /a b/demo/
      filters:
      - type: RequestHeaderModifier
        requestHeaderModifier:
          set:
          - name: KServe-Isvc-Name
            value: demo
          - name: KServe-Isvc-Namespace
            value: default
      backendRefs:
      - kind: Service
        name: demo-transformer
        namespace: default
        port: 80
      timeouts:
        request: 60s
- kind: HTTPRoute
  apiVersion: gateway.networking.k8s.io/v1
  metadata:
    name: demo-predictor
    namespace: default
    annotations:
      serving.kserve.io/deploymentMode: Standard
  spec:
    parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      namespace: kserve
      name: gw
    hostnames:
    - demo-predictor-default.ex.com
    rules:
    - matches:
      - path:
          type: RegularExpression
          value: ^/inference\.GRPCInferenceService/.*$
        headers:
        - type: RegularExpression
          name: content-type
          value: ^application/grpc.*
      filters:
      - type: RequestHeaderModifier
        requestHeaderModifier:
          set:
          - name: KServe-Isvc-Name
            value: demo
          - name: KServe-Isvc-Namespace
            value: default
      backendRefs:
      - kind: Service
        name: demo-predictor
        namespace: default
        port: 80
      timeouts:
        request: 60s
    - matches:
      - path:
          type: RegularExpression
          value: ^/.*$
      filters:
      - type: RequestHeaderModifier
        requestHeaderModifier:
          set:
          - name: KServe-Isvc-Name
            value: demo
          - name: KServe-Isvc-Namespace
            value: default
      backendRefs:
      - kind: Service
        name: demo-predictor
        namespace: default
        port: 8000
      timeouts:
        request: 60s
- kind: HTTPRoute
  apiVersion: gateway.networking.k8s.io/v1
  metadata:
    name: demo-transformer
    namespace: default
    annotations:
      serving.kserve.io/deploymentMode: Standard
  spec:
    parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      namespace: kserve
      name: gw
    hostnames:
    - demo-transformer-default.ex.com
    rules:
    - matches:
      - path:
          type: RegularExpression
          value: ^/inference\.GRPCInferenceService/.*$
        headers:
        - type: RegularExpression
          name: content-type
          value: ^application/grpc.*
      filters:
      - type: RequestHeaderModifier
        requestHeaderModifier:
          set:
          - name: KServe-Isvc-Name
            value: demo
          - name: KServe-Isvc-Namespace
            value: default
      backendRefs:
      - kind: Service
        name: demo-transformer
        namespace: default
        port: 2
      timeouts:
        request: 60s
    - matches:
      - path:
          type: RegularExpression
          value: ^/.*$
      filters:
      - type: RequestHeaderModifier
        requestHeaderModifier:
          set:
          - name: KServe-Isvc-Name
            value: demo
          - name: KServe-Isvc-Namespace
            value: default
      backendRefs:
      - kind: Service
        name: demo-transformer
        namespace: default
        port: 80
      timeouts:
        request: 60s
- kind: HorizontalPodAutoscaler
  apiVersion: autoscaling/v2
  metadata:
    name: demo-predictor
    namespace: default
    labels:
      app: isvc.demo-predictor
      component: predictor
      serving.kserve.io/inferenceservice: demo
    annotations:
      internal.serving.kserve.io/logger: 'true'
      internal.serving.kserve.io/logger-mode: all
      serving.kserve.io/deploymentMode: Standard
  spec:
    scaleTargetRef:
      kind: Deployment
      name: demo-predictor
      apiVersion: apps/v1
    minReplicas: 1
    maxReplicas: 1
    metrics:
    - type: Resource
      resource:
        name: cpu
        target:
          type: Utilization
          averageUtilization: 80
    behavior: {}
- kind: HorizontalPodAutoscaler
  apiVersion: autoscaling/v2
  metadata:
    name: demo-transformer
    namespace: default
    labels:
      app: isvc.demo-transformer
      component: transformer
      serving.kserve.io/inferenceservice: demo
    annotations:
      serving.kserve.io/deploymentMode: Standard
  spec:
    scaleTargetRef:
      kind: Deployment
      name: demo-transformer
      apiVersion: apps/v1
    minReplicas: 1
    maxReplicas: 1
    metrics:
    - type: Resource
      resource:
        name: cpu
        target:
          type: Utilization
          averageUtilization: 80
    behavior: {}
- kind: Service
  apiVersion: v1
  metadata:
    name: demo-predictor
    namespace: default
    labels:
      app: isvc.demo-predictor
      component: predictor
      serving.kserve.io/inferenceservice: demo
    annotations:
      internal.serving.kserve.io/logger: 'true'
      internal.serving.kserve.io/logger-mode: all
      serving.kserve.io/deploymentMode: Standard
  spec:
    ports:
    - name: h2c
      protocol: TCP
      appProtocol: kubernetes.io/h2c
      port: 80
      targetPort: 9081
    - name: web
      protocol: TCP
      port: 8000
      targetPort: 8000
    - name: grpc-x
      protocol: TCP
      appProtocol: kubernetes.io/h2c
      port: 9001
      targetPort: 9001
    selector:
      app: isvc.demo-predictor
- kind: Service
  apiVersion: v1
  metadata:
    name: demo-transformer
    namespace: default
    labels:
      app: isvc.demo-transformer
      component: transformer
      serving.kserve.io/inferenceservice: demo
    annotations:
      serving.kserve.io/deploymentMode: Standard
  spec:
    ports:
    - name: web
      protocol: TCP
      port: 80
      targetPort: 1
    - name: grpc
      protocol: UDP
      appProtocol: kubernetes.io/h2c
      port: 2
      targetPort: 2
    selector:
      app: isvc.demo-transformer
injectedPodTemplates:
  demo-predictor:
    metadata:
      annotations:
        internal.serving.kserve.io/logger: 'true'
        internal.serving.kserve.io/logger-mode: all
        serving.kserve.io/deploymentMode: Standard
        serving.kserve.io/enable-metric-aggregation: 'false'
        serving.kserve.io/enable-prometheus-scraping: 'false'
      labels:
        app: isvc.demo-predictor
        component: predictor
        serving.kserve.io/inferenceservice: demo
      name: demo-predictor
      namespace: default
    spec:
      containers:
      - env:
        - name: INFERENCE_SERVICE_NAME
          value: demo
        image: i
        imagePullPolicy: IfNotPresent
        name: kserve-container
        ports:
        - containerPort: 9000
          name: h2c
          protocol: TCP
        - containerPort: 8000
          name: web
          protocol: TCP
        - containerPort: 9001
          name: grpc-x
          protocol: TCP
        readinessProbe:
          failureThreshold: 3
          periodSeconds: 10
          successThreshold: 1
          tcpSocket:
            port: 9000
          timeoutSeconds: 1
        resources:
          limits:
            cpu: '1'
            memory: 2Gi
          requests:
            cpu: '1'
            memory: 2Gi
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
      - args:
        - --log-url
        - http://default-broker
        - --source-uri
        - demo-predictor
        - --log-mode
        - all
        - --inference-service
        - demo
        - --namespace
        - default
        - --endpoint
        - ''
        - --component
        - predictor
        - --logger-tls-skip-verify
        - 'false'
        - --component-port
        - '9000'
        env:
        - name: SERVING_READINESS_PROBE
          value: '{"tcpSocket":{"port":9000},"timeoutSeconds":1,"periodSeconds":10,"successThreshold":1,"failureThreshold":3}'
        image: registry.example/agent:1
        name: agent
        ports:
        - containerPort: 9081
          name: agent-port
          protocol: TCP
        readinessProbe:
          httpGet:
            httpHeaders:
            - name: K-Network-Probe
              value: queue
            path: /
            port: 9081
            scheme: HTTP
        resources:
          limits:
            cpu: '1'
            memory: 1Gi
          requests:
            cpu: 100m
            memory: 100Mi
      dnsPolicy: ClusterFirst
      restartPolicy: Always
      schedulerName: default-scheduler
      securityContext: {}
      terminationGracePeriodSeconds: 30
  demo-transformer:
    metadata:
      annotations:
        serving.kserve.io/deploymentMode: Standard
        serving.kserve.io/enable-metric-aggregation: 'false'
        serving.kserve.io/enable-prometheus-scraping: 'false'
      labels:
        app: isvc.demo-transformer
        component: transformer
        serving.kserve.io/inferenceservice: demo
      name: demo-transformer
      namespace: default
    spec:
      containers:
      - args:
        - --model_name
        - demo
        - --predictor_host
        - demo-predictor.default
        - --http_port
        - '8080'
        env:
        - name: INFERENCE_SERVICE_NAME
          value: demo
        image: i
        imagePullPolicy: IfNotPresent
        name: kserve-container
        ports:
        - containerPort: 1
          name: web
          protocol: TCP
        - containerPort: 2
          name: grpc
          protocol: UDP
        readinessProbe:
          failureThreshold: 3
          periodSeconds: 10
          successThreshold: 1
          tcpSocket:
            port: 1
          timeoutSeconds: 1
        resources:
          limits:
            cpu: '1'
            memory: 2Gi
          requests:
            cpu: '1'
            memory: 2Gi
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
      dnsPolicy: ClusterFirst
      restartPolicy: Always
      schedulerName: default-scheduler
      securityContext: {}
      terminationGracePeriodSeconds: 30

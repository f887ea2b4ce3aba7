objects:
- kind: Deployment
  apiVersion: apps/v1
  metadata:
    name: a-transformer
    namespace: default
    labels:
      app: isvc.a-transformer
      component: transformer
      serving.kserve.io/inferenceservice: a
    annotations:
      serving.kserve.io/deploymentMode: Standard
  spec:
    selector:
      matchLabels:
        app: isvc.a-transformer
    template:
      metadata:
        name: a-transformer
        namespace: default
        labels:
          app: isvc.a-transformer
          component: transformer
          serving.kserve.io/inferenceservice: a
        annotations:
          serving.kserve.io/deploymentMode: Standard
      spec:
        containers:
        - name: kserve-container
          image: r.example/t:1
          args:
          - --model_name
          - a
          - --predictor_host
          - a-predictor.default
          - --http_port
          - '8080'
          env:
          - name: INFERENCE_SERVICE_NAME
            value: a
          resources:
            limits:
              cpu: '1'
              memory: 2Gi
            requests:
              cpu: '1'
              memory: 2Gi
          readinessProbe:
            tcpSocket:
              port: 8080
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
    name: b-predictor
    namespace: default
    labels:
      app: isvc.b-predictor
      component: predictor
      serving.kserve.io/inferenceservice: b
    annotations:
      internal.serving.kserve.io/storage-initializer-sourceuri: gs://b/m
      prometheus.kserve.io/port: '8080'
      serving.kserve.io/deploymentMode: Standard
  spec:
    selector:
      matchLabels:
        app: isvc.b-predictor
    template:
      metadata:
        name: b-predictor
        namespace: default
        labels:
          app: isvc.b-predictor
          component: predictor
          serving.kserve.io/inferenceservice: b
        annotations:
          internal.serving.kserve.io/storage-initializer-sourceuri: gs://b/m
          prometheus.kserve.io/port: '8080'
          serving.kserve.io/deploymentMode: Standard
      spec:
        containers:
        - name: kserve-container
          image: registry.example/classic:1
          args:
          - --model_name=b
          - --model_dir=/mnt/models
          env:
          - name: INFERENCE_SERVICE_NAME
            value: b
          resources:
            limits:
              cpu: '1'
              memory: 1Gi
            requests:
              cpu: 500m
              memory: 1Gi
          readinessProbe:
            tcpSocket:
              port: 8080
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
    name: c-explainer
    namespace: default
    labels:
      app: isvc.c-explainer
      component: explainer
      serving.kserve.io/inferenceservice: c
    annotations:
      serving.kserve.io/deploymentMode: Standard
  spec:
    selector:
      matchLabels:
        app: isvc.c-explainer
    template:
      metadata:
        name: c-explainer
        namespace: default
        labels:
          app: isvc.c-explainer
          component: explainer
          serving.kserve.io/inferenceservice: c
        annotations:
          serving.kserve.io/deploymentMode: Standard
      spec:
        containers:
        - name: kserve-container
          image: r.example/t:1
          args:
          - --model_name
          - c
          - --predictor_host
          - c-predictor.default
          - --http_port
          - '8080'
          resources:
            limits:
              cpu: '1'
              memory: 2Gi
            requests:
              cpu: '1'
              memory: 2Gi
          readinessProbe:
            tcpSocket:
              port: 8080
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
    name: c-predictor
    namespace: default
    labels:
      app: isvc.c-predictor
      component: predictor
      serving.kserve.io/inferenceservice: c
    annotations:
      internal.serving.kserve.io/storage-initializer-sourceuri: gs://b/m
      prometheus.kserve.io/port: '8080'
      serving.kserve.io/deploymentMode: Standard
  spec:
    selector:
      matchLabels:
        app: isvc.c-predictor
    template:
      metadata:
        name: c-predictor
        namespace: default
        labels:
          app: isvc.c-predictor
          component: predictor
          serving.kserve.io/inferenceservice: c
        annotations:
          internal.serving.kserve.io/storage-initializer-sourceuri: gs://b/m
          prometheus.kserve.io/port: '8080'
          serving.kserve.io/deploymentMode: Standard
      spec:
        containers:
        - name: kserve-container
          image: registry.example/classic:1
          args:
          - --model_name=c
          - --model_dir=/mnt/models
          env:
          - name: INFERENCE_SERVICE_NAME
            value: c
          resources:
            limits:
              cpu: '1'
              memory: 1Gi
            requests:
              cpu: 500m
              memory: 1Gi
          readinessProbe:
            tcpSocket:
              port: 8080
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
    name: a-transformer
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
    - a-transformer-default.ex.com
    rules:
    - matches:
      - path:
          type: RegularExpression
          value: ^/.*$
      filters:
      - type: RequestHeaderModifier
        requestHeaderModifier:
          set:
          - name: KServe-Isvc-Name
            value: a
          - name: KServe-Isvc-Namespace
            value: default
      backendRefs:
      - kind: Service
        name: a-transformer
        namespace: default
        port: 80
      timeouts:
        request: 60s
- kind: HTTPRoute
  apiVersion: gateway.networking.k8s.io/v1
  metadata:
    name: b-predictor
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
    - b-predictor-default.ex.com
    rules:
    - matches:
      - path:
          type: RegularExpression
          value: ^/.*$
      filters:
      - type: RequestHeaderModifier
        requestHeaderModifier:
          set:
          - name: KServe-Isvc-Name
            value: b
          - name: KServe-Isvc-Namespace
            value: default
      backendRefs:
      - kind: Service
        name: b-predictor
        namespace: default
        port: 80
      timeouts:
        request: 60s
- kind: HTTPRoute
  apiVersion: gateway.networking.k8s.io/v1
  metadata:
    name: c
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
    - c-default.ex.com
    - c-default.o.org
    - ex.com
    rules:
    - matches:
      - path:
          type: RegularExpression
          value: ^/v1/models/[\w-]+:explain$
      filters:
      - type: RequestHeaderModifier
        requestHeaderModifier:
          set:
          - name: KServe-Isvc-Name
            value: c
          - name: KServe-Isvc-Namespace
            value: default
      backendRefs:
      - kind: Service
        name: c-explainer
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
            value: c
          - name: KServe-Isvc-Namespace
            value: default
      backendRefs:
      - kind: Service
        name: c-predictor
        namespace: default
        port: 80
      timeouts:
        request: 0s
    - matches:
      - path:
          type: RegularExpression
          value: /a b/c(/v1/models/[\w-]+:explain)$
      filters:
      - type: RequestHeaderModifier
        requestHeaderModifier:
          set:
          - name: KServe-Isvc-Name
            value: c
          - name: KServe-Isvc-Namespace
            value: default
      backendRefs:
      - kind: Service
        name: c-explainer
        namespace: default
        port: 80
      timeouts:
        request: 60s
    - matches:
      - path:
          type: RegularExpression
          value: /a b/c/
      filters:
      - type: RequestHeaderModifier
        requestHeaderModifier:
          set:
          - name: KServe-Isvc-Name
            value: c
          - name: KServe-Isvc-Namespace
            value: default
      backendRefs:
      - kind: Service
        name: c-predictor
        namespace: default
        port: 80
      timeouts:
        request: 0s
- kind: HTTPRoute
  apiVersion: gateway.networking.k8s.io/v1
  metadata:
    name: c-explainer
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
    - c-explainer-default.ex.com
    rules:
    - matches:
      - path:
          type: RegularExpression
          value: ^/.*$
      filters:
      - type: RequestHeaderModifier
        requestHeaderModifier:
          set:
          - name: KServe-Isvc-Name
            value: c
          - name: KServe-Isvc-Namespace
            value: default
      backendRefs:
      - kind: Service
        name: c-explainer
        namespace: default
        port: 80
      timeouts:
        request: 60s
- kind: HTTPRoute
  apiVersion: gateway.networking.k8s.io/v1
  metadata:
    name: c-predictor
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
    - c-predictor-default.ex.com
    rules:
    - matches:
      - path:
          type: RegularExpression
          value: ^/.*$
      filters:
      - type: RequestHeaderModifier
        requestHeaderModifier:
          set:
          - name: KServe-Isvc-Name
            value: c
          - name: KServe-Isvc-Namespace
            value: default
      backendRefs:
      - kind: Service
        name: c-predictor
        namespace: default
        port: 80
      timeouts:
        request: 0s
- kind: HorizontalPodAutoscaler
  apiVersion: autoscaling/v2
  metadata:
    name: a-transformer
    namespace: default
    labels:
      app: isvc.a-transformer
      component: transformer
      serving.kserve.io/inferenceservice: a
    annotations:
      serving.kserve.io/deploymentMode: Standard
  spec:
    scaleTargetRef:
      kind: Deployment
      name: a-transformer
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
    name: b-predictor
    namespace: default
    labels:
      app: isvc.b-predictor
      component: predictor
      serving.kserve.io/inferenceservice: b
    annotations:
      internal.serving.kserve.io/storage-initializer-sourceuri: gs://b/m
      prometheus.kserve.io/port: '8080'
      serving.kserve.io/deploymentMode: Standard
  spec:
    scaleTargetRef:
      kind: Deployment
      name: b-predictor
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
    name: c-explainer
    namespace: default
    labels:
      app: isvc.c-explainer
      component: explainer
      serving.kserve.io/inferenceservice: c
    annotations:
      serving.kserve.io/deploymentMode: Standard
  spec:
    scaleTargetRef:
      kind: Deployment
      name: c-explainer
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
    name: c-predictor
    namespace: default
    labels:
      app: isvc.c-predictor
      component: predictor
      serving.kserve.io/inferenceservice: c
    annotations:
      internal.serving.kserve.io/storage-initializer-sourceuri: gs://b/m
      prometheus.kserve.io/port: '8080'
      serving.kserve.io/deploymentMode: Standard
  spec:
    scaleTargetRef:
      kind: Deployment
      name: c-predictor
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
    name: a-transformer
    namespace: default
    labels:
      app: isvc.a-transformer
      component: transformer
      serving.kserve.io/inferenceservice: a
    annotations:
      serving.kserve.io/deploymentMode: Standard
  spec:
    ports:
    - name: a-transformer
      protocol: TCP
      port: 80
      targetPort: 8080
    selector:
      app: isvc.a-transformer
- kind: Service
  apiVersion: v1
  metadata:
    name: b-predictor
    namespace: default
    labels:
      app: isvc.b-predictor
      component: predictor
      serving.kserve.io/inferenceservice: b
    annotations:
      internal.serving.kserve.io/storage-initializer-sourceuri: gs://b/m
      prometheus.kserve.io/port: '8080'
      serving.kserve.io/deploymentMode: Standard
  spec:
    ports:
    - name: b-predictor
      protocol: TCP
      port: 80
      targetPort: 8080
    selector:
      app: isvc.b-predictor
- kind: Service
  apiVersion: v1
  metadata:
    name: c-explainer
    namespace: default
    labels:
      app: isvc.c-explainer
      component: explainer
      serving.kserve.io/inferenceservice: c
    annotations:
      serving.kserve.io/deploymentMode: Standard
  spec:
    ports:
    - name: c-explainer
      protocol: TCP
      port: 80
      targetPort: 8080
    selector:
      app: isvc.c-explainer
- kind: Service
  apiVersion: v1
  metadata:
    name: c-predictor
    namespace: default
    labels:
      app: isvc.c-predictor
      component: predictor
      serving.kserve.io/inferenceservice: c
    annotations:
      internal.serving.kserve.io/storage-initializer-sourceuri: gs://b/m
      prometheus.kserve.io/port: '8080'
      serving.kserve.io/deploymentMode: Standard
  spec:
    ports:
    - name: c-predictor
      protocol: TCP
      port: 80
      targetPort: 8080
    selector:
      app: isvc.c-predictor
injectedPodTemplates:
  a-transformer:
    metadata:
      annotations:
        serving.kserve.io/deploymentMode: Standard
        serving.kserve.io/enable-metric-aggregation: 'false'
        serving.kserve.io/enable-prometheus-scraping: 'false'
      labels:
        app: isvc.a-transformer
        component: transformer
        serving.kserve.io/inferenceservice: a
      name: a-transformer
      namespace: default
    spec:
      containers:
      - args:
        - --model_name
        - a
        - --predictor_host
        - a-predictor.default
        - --http_port
        - '8080'
        env:
        - name: INFERENCE_SERVICE_NAME
          value: a
        image: r.example/t:1
        imagePullPolicy: IfNotPresent
        name: kserve-container
        readinessProbe:
          failureThreshold: 3
          periodSeconds: 10
          successThreshold: 1
          tcpSocket:
            port: 8080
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
  b-predictor:
    metadata:
      annotations:
        internal.serving.kserve.io/storage-initializer-sourceuri: gs://b/m
        prometheus.kserve.io/port: '8080'
        serving.kserve.io/deploymentMode: Standard
        serving.kserve.io/enable-metric-aggregation: 'false'
        serving.kserve.io/enable-prometheus-scraping: 'false'
      labels:
        app: isvc.b-predictor
        component: predictor
        serving.kserve.io/inferenceservice: b
      name: b-predictor
      namespace: default
    spec:
      containers:
      - args:
        - --model_name=b
        - --model_dir=/mnt/models
        env:
        - name: INFERENCE_SERVICE_NAME
          value: b
        image: registry.example/classic:1
        imagePullPolicy: IfNotPresent
        name: kserve-container
        readinessProbe:
          failureThreshold: 3
          periodSeconds: 10
          successThreshold: 1
          tcpSocket:
            port: 8080
          timeoutSeconds: 1
        resources:
          limits:
            cpu: '1'
            memory: 1Gi
          requests:
            cpu: 500m
            memory: 1Gi
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
        volumeMounts:
        - mountPath: /mnt/models
          name: kserve-provision-location
          readOnly: true
      dnsPolicy: ClusterFirst
      initContainers:
      - args:
        - gs://b/m
        - /mnt/models
        env:
        - name: HF_HUB_ENABLE_HF_TRANSFER
          value: '1'
        - name: HF_XET_HIGH_PERFORMANCE
          value: '1'
        - name: HF_XET_NUM_CONCURRENT_RANGE_GETS
          value: '8'
        image: registry.example/download:1
        name: storage-initializer
        resources:
          limits:
            cpu: '1'
            memory: 1Gi
          requests:
            cpu: 100m
            memory: 100Mi
        terminationMessagePolicy: FallbackToLogsOnError
        volumeMounts:
        - mountPath: /mnt/models
          name: kserve-provision-location
      restartPolicy: Always
      schedulerName: default-scheduler
      securityContext: {}
      terminationGracePeriodSeconds: 30
      volumes:
      - emptyDir: {}
        name: kserve-provision-location
  c-explainer:
    metadata:
      annotations:
        serving.kserve.io/deploymentMode: Standard
        serving.kserve.io/enable-metric-aggregation: 'false'
        serving.kserve.io/enable-prometheus-scraping: 'false'
      labels:
        app: isvc.c-explainer
        component: explainer
        serving.kserve.io/inferenceservice: c
      name: c-explainer
      namespace: default
    spec:
      containers:
      - args:
        - --model_name
        - c
        - --predictor_host
        - c-predictor.default
        - --http_port
        - '8080'
        image: r.example/t:1
        imagePullPolicy: IfNotPresent
        name: kserve-container
        readinessProbe:
          failureThreshold: 3
          periodSeconds: 10
          successThreshold: 1
          tcpSocket:
            port: 8080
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
  c-predictor:
    metadata:
      annotations:
        internal.serving.kserve.io/storage-initializer-sourceuri: gs://b/m
        prometheus.kserve.io/port: '8080'
        serving.kserve.io/deploymentMode: Standard
        serving.kserve.io/enable-metric-aggregation: 'false'
        serving.kserve.io/enable-prometheus-scraping: 'false'
      labels:
        app: isvc.c-predictor
        component: predictor
        serving.kserve.io/inferenceservice: c
      name: c-predictor
      namespace: default
    spec:
      containers:
      - args:
        - --model_name=c
        - --model_dir=/mnt/models
        env:
        - name: INFERENCE_SERVICE_NAME
          value: c
        image: registry.example/classic:1
        imagePullPolicy: IfNotPresent
        name: kserve-container
        readinessProbe:
          failureThreshold: 3
          periodSeconds: 10
          successThreshold: 1
          tcpSocket:
            port: 8080
          timeoutSeconds: 1
        resources:
          limits:
            cpu: '1'
            memory: 1Gi
          requests:
            cpu: 500m
            memory: 1Gi
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
        volumeMounts:
        - mountPath: /mnt/models
          name: kserve-provision-location
          readOnly: true
      dnsPolicy: ClusterFirst
      initContainers:
      - args:
        - gs://b/m
        - /mnt/models
        env:
        - name: HF_HUB_ENABLE_HF_TRANSFER
          value: '1'
        - name: HF_XET_HIGH_PERFORMANCE
          value: '1'
        - name: HF_XET_NUM_CONCURRENT_RANGE_GETS
          value: '8'
        image: registry.example/download:1
        name: storage-initializer
        resources:
          limits:
            cpu: '1'
            memory: 1Gi
          requests:
            cpu: 100m
            memory: 100Mi
        terminationMessagePolicy: FallbackToLogsOnError
        volumeMounts:
        - mountPath: /mnt/models
          name: kserve-provision-location
      restartPolicy: Always
      schedulerName: default-scheduler
      securityContext: {}
      terminationGracePeriodSeconds: 30
      volumes:
      - emptyDir: {}
        name: kserve-provision-location

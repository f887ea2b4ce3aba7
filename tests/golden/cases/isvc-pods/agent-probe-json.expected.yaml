objects:
- kind: Deployment
  apiVersion: apps/v1
  metadata:
    name: a-predictor
    namespace: default
    labels:
      app: isvc.a-predictor
      component: predictor
      serving.kserve.io/inferenceservice: a
    annotations:
      internal.serving.kserve.io/logger: 'true'
      internal.serving.kserve.io/logger-mode: all
      internal.serving.kserve.io/logger-sink-url: http://a/?b=<c>
      serving.kserve.io/deploymentMode: Standard
  spec:
    selector:
      matchLabels:
        app: isvc.a-predictor
    template:
      metadata:
        name: a-predictor
        namespace: default
        labels:
          app: isvc.a-predictor
          component: predictor
          serving.kserve.io/inferenceservice: a
        annotations:
          internal.serving.kserve.io/logger: 'true'
          internal.serving.kserve.io/logger-mode: all
          internal.serving.kserve.io/logger-sink-url: http://a/?b=<c>
          serving.kserve.io/deploymentMode: Standard
      spec:
        containers:
        - name: kserve-container
          image: i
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
              port: a
            initialDelaySeconds: 3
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
      internal.serving.kserve.io/batcher: 'true'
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
          internal.serving.kserve.io/batcher: 'true'
          serving.kserve.io/deploymentMode: Standard
      spec:
        containers:
        - name: kserve-container
          image: i
          env:
          - name: INFERENCE_SERVICE_NAME
            value: b
          resources:
            limits:
              cpu: '1'
              memory: 2Gi
            requests:
              cpu: '1'
              memory: 2Gi
          readinessProbe:
            httpGet:
              path: /a?b&c
              port: 1
              httpHeaders:
              - name: a
                value: ''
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
- kind: HorizontalPodAutoscaler
  apiVersion: autoscaling/v2
  metadata:
    name: a-predictor
    namespace: default
    labels:
      app: isvc.a-predictor
      component: predictor
      serving.kserve.io/inferenceservice: a
    annotations:
      internal.serving.kserve.io/logger: 'true'
      internal.serving.kserve.io/logger-mode: all
      internal.serving.kserve.io/logger-sink-url: http://a/?b=<c>
      serving.kserve.io/deploymentMode: Standard
  spec:
    scaleTargetRef:
      kind: Deployment
      name: a-predictor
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
      internal.serving.kserve.io/batcher: 'true'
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
- kind: Ingress
  apiVersion: networking.k8s.io/v1
  metadata:
    name: a
    namespace: default
    annotations:
      serving.kserve.io/deploymentMode: Standard
  spec:
    ingressClassName: istio
    rules:
    - host: a-default.example.com
      http:
        paths:
        - path: /
          pathType: Prefix
          backend:
            service:
              name: a-predictor
              port:
                number: 80
    - host: a-predictor-default.example.com
      http:
        paths:
        - path: /
          pathType: Prefix
          backend:
            service:
              name: a-predictor
              port:
                number: 80
- kind: Ingress
  apiVersion: networking.k8s.io/v1
  metadata:
    name: b
    namespace: default
    annotations:
      serving.kserve.io/deploymentMode: Standard
  spec:
    ingressClassName: istio
    rules:
    - host: b-default.example.com
      http:
        paths:
        - path: /
          pathType: Prefix
          backend:
            service:
              name: b-predictor
              port:
                number: 80
    - host: b-predictor-default.example.com
      http:
        paths:
        - path: /
          pathType: Prefix
          backend:
            service:
              name: b-predictor
              port:
                number: 80
- kind: Service
  apiVersion: v1
  metadata:
    name: a-predictor
    namespace: default
    labels:
      app: isvc.a-predictor
      component: predictor
      serving.kserve.io/inferenceservice: a
    annotations:
      internal.serving.kserve.io/logger: 'true'
      internal.serving.kserve.io/logger-mode: all
      internal.serving.kserve.io/logger-sink-url: http://a/?b=<c>
      serving.kserve.io/deploymentMode: Standard
  spec:
    ports:
    - name: a-predictor
      protocol: TCP
      port: 80
      targetPort: 9081
    selector:
      app: isvc.a-predictor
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
      internal.serving.kserve.io/batcher: 'true'
      serving.kserve.io/deploymentMode: Standard
  spec:
    ports:
    - name: b-predictor
      protocol: TCP
      port: 80
      targetPort: 9081
    selector:
      app: isvc.b-predictor
injectedPodTemplates:
  a-predictor:
    metadata:
      annotations:
        internal.serving.kserve.io/logger: 'true'
        internal.serving.kserve.io/logger-mode: all
        internal.serving.kserve.io/logger-sink-url: http://a/?b=<c>
        serving.kserve.io/deploymentMode: Standard
        serving.kserve.io/enable-metric-aggregation: 'false'
        serving.kserve.io/enable-prometheus-scraping: 'false'
      labels:
        app: isvc.a-predictor
        component: predictor
        serving.kserve.io/inferenceservice: a
      name: a-predictor
      namespace: default
    spec:
      containers:
      - env:
        - name: INFERENCE_SERVICE_NAME
          value: a
        image: i
        imagePullPolicy: IfNotPresent
        name: kserve-container
        readinessProbe:
          initialDelaySeconds: 3
          tcpSocket:
            port: a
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
        - http://a/?b=<c>
        - --source-uri
        - a-predictor
        - --log-mode
        - all
        - --inference-service
        - a
        - --namespace
        - default
        - --endpoint
        - ''
        - --component
        - predictor
        - --logger-tls-skip-verify
        - 'false'
        - --component-port
        - '8080'
        env:
        - name: SERVING_READINESS_PROBE
          value: '{"tcpSocket":{"port":"a"},"initialDelaySeconds":3,"timeoutSeconds":1,"periodSeconds":10,"successThreshold":1,"failureThreshold":3}'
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
  b-predictor:
    metadata:
      annotations:
        internal.serving.kserve.io/batcher: 'true'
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
      - env:
        - name: INFERENCE_SERVICE_NAME
          value: b
        image: i
        imagePullPolicy: IfNotPresent
        name: kserve-container
        readinessProbe:
          httpGet:
            httpHeaders:
            - name: a
              value: ''
            path: /a?b&c
            port: 1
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
        - --enable-batcher
        - --component-port
        - '8080'
        env:
        - name: SERVING_READINESS_PROBE
          value: '{"httpGet":{"path":"/a?b\u0026c","port":1,"scheme":"HTTP","httpHeaders":[{"name":"a","value":""}]},"timeoutSeconds":1,"periodSeconds":10,"successThreshold":1,"failureThreshold":3}'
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
            path: /a?b&c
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
